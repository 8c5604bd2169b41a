// Secrets that their surroundings give away, whatever they look like themselves.
// Repeats are bounded or anchored, so that matching stays linear.

import { PASSWORD_ARGUMENT } from "./commands";

export const MASK = "[masked]";

const PASSWORD = String.raw`pass(?:word|wd|phrase|code)(?:\d|[_-]?(?:hash|confirmation))?|pwd|(?<!by|com|sur|over|under|tres|low|high|band)pass|(?<![a-z])(?:pw|otp|totp(?:_?(?:seed|key))?)`;
const KEY =
  "(?:api|access|account|app|auth|client|consumer|encryption|license|master|private|secret|session|signing|subscription)[_ -]?key";
const TOKEN = `token|secret|credentials?|${KEY}|authorization|(?<![a-z])auth|bearer|jwt|signature|appsecret_proof|code_verifier|sess(?:ion)?_?id|li_at|csrf`;
/** A name ends in the word that makes it a secret's: access_token is one, and token_type is not. */
const SECRET_NAME = new RegExp(`(?:${PASSWORD}|${TOKEN}|cookies?)$`, "i");
const PASSWORD_NAME = new RegExp(`(?:${PASSWORD})$`, "i");

const QUOTE = String.raw`\\{0,3}["'\x60]|&quot;|%2[27]`;
const SCHEME = "(?:Bearer|Basic|OAuth|Bot|Token|Digest)(?: |%20)";
const GAP = String.raw`[ \t]{0,20}`;
/** A name, what joins it to its value in JSON, a URL, a header, a form, prose or a printed object, and the value. */
const NAMED_VALUE = new RegExp(
  `(?<name>${PASSWORD}|${TOKEN}|[?&](?:key|sig)(?==)|(?<![a-z_])code(?==))` +
    String.raw`(?<joint>(?:${QUOTE})?\]?${GAP}(?:=>|[:=>]|%3[ad]|\\u003d)(?:\s{1,40}(?=${QUOTE})|${GAP})|(?:${QUOTE})(?:\r\n|\\r\\n){2}|(?:${QUOTE}), ?(?!(?:${QUOTE})\w+(?:${QUOTE}):)| (?:is |was )?)(?!\[masked)` +
    String.raw`(?:(?<opening>\[?b?(?<quote>${QUOTE})(?:${SCHEME})?)(?<quoted>(?:(?!\k<quote>)(?:\\.|.)){1,5000})` +
    String.raw`|(?<lead>[\[(]?(?:${SCHEME})?)(?<bare>[^\s"'\x60<>\\\[{(][^\s"'\x60<>\\]*))`,
  "gi",
);

/** What errors say of a password, where they do not give it. */
const REMARK =
  /^(?:a|an|the|is|was|has|no|not|too|must|should|cannot|can|does|field|password|expired|invalid|incorrect|wrong|missing|required|empty|rejected|denied|failed|yes|you|your|please)$/i;
const NO_VALUE = /^(?:null|none|nil|undefined|true|false|\*+|Bearer|Basic|-[a-z])$|\[masked/i;
/** A word, a status or an error code, such as expired, 401, invalid_grant, ECONNRESET, HTTPError or InvalidToken. */
const CODE =
  /^(?!(?:[a-z]{4}-){3}[a-z]{4}$)(?:[A-Z]?[a-z]{1,15}(?:[_-][a-z]{1,15}){0,4}|[A-Z]{2,15}(?:_[A-Z]{1,15}){0,4}|\w{0,30}(?:Error|Exception)|[A-Za-z]{0,30}(?:[Ii]nvalid|[Ee]xpired|Exceeded|Denied|Failed|Required|NotFound)[A-Za-z]{0,30}|-?\d{1,5}|\W+|https?:.*)$/;

/** A list, tuple or object of secrets, as in auth=('bot', '…'). */
const GROUP = new RegExp(
  String.raw`((?:credentials?|secrets|tokens|passwords|(?<![a-z])auth|cookies(?=\W{1,4}\[\())(?:${QUOTE})? ?[:=] ?)(?![[(]\w\w)(\{[^{}]{1,2000}\}|\[[^[\]]{1,2000}\]|\([^()]{1,2000}\))`,
  "gi",
);
const GROUP_STRING = /(\\?["'])((?:(?!\1)(?:\\.|[^\\]))*)\1(\s?:)?/g;
/** After "Invalid credentials:" may come the platform's answer, or a list of the variables that are not set. */
const ANSWER = /\b(?:errors?|message|detail)\b/;
const VARIABLE = /^[A-Z]+(?:_[A-Z]+)+$/;

const COOKIE_LIST = new RegExp(
  String.raw`(cookies?(?:jar)?(?:${QUOTE})? ?[:=,]${GAP}|<Cookie |(?:--cookie|curl -b) )(\{[^{}]{0,5000}\}|\[\n\s{0,40}["'][^[\]]{1,5000}\]|\[?(?:${QUOTE})?[\w.-]{1,100}=[^\n;]{0,5000}(?:; ?[\w.-]{1,100}(?:=[^\n;]{0,5000})?){0,200})`,
  "gi",
);
const COOKIE_PAIR =
  /(?<![\w.-])([\w.-]{1,100}(?:=|["']?: ?(?=["'])))(\\?"[^"\\]+\\?"(?=;|,|\s|\}|$)|'[^']+'|[^\s;"',}\\]+)/g;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite)\W/i;

/** A PIN or a one-time code is a few digits. With more of them, a pin is Pinterest's. */
const SHORT_CODE_NAME =
  "(?:(?<![a-z])pin(?:[_ -]?code)?|(?:2fa|mfa|otp|two[_ -]?factor|verification|security|backup)[_ -]?code)";
const SHORT_CODE = String.raw`\d{4,8}(?![\w-])`;
const NAMED_SHORT_CODE = new RegExp(`${SHORT_CODE_NAME}=${SHORT_CODE}$`, "i");

const STRING = String.raw`(?:(?!\2)(?:\\.|.)){1,5000}`;
/** Some prefixes of tokens also begin names, which go on in words: sk-marketing-bratislava-2, AQUA_swimwear_official. */
const HANDLE = String.raw`(?:sk|act|pina|[A-Z]{3,8}[a-z]{0,12})(?:[._-](?:[A-Z]?[a-z]{1,14}|\d{1,4})){2,10}(?![\w%-]|\.\w)`;
/** Group 1 is kept, and the rest of the match is the secret. */
const PLACES: RegExp[] = [
  // A cookie as an object, with its value after its name or before it
  new RegExp(
    String.raw`(\b(?:name|key)\\?["']? ?[:=][^{}]{1,200}?\bvalue\\?["']? ?[:=] ?(${QUOTE}))${STRING}`,
    "gi",
  ),
  new RegExp(
    String.raw`(\bvalue\\?["']? ?[:=] ?(${QUOTE}))${STRING}(?=[^{}]{0,200}\b(?:name|domain)\\?["']? ?[:=])`,
    "gi",
  ),
  // What a browser's driver typed into a field
  new RegExp(
    String.raw`(\b(?:fill|insertText|(?<=\.)type|pressSequentially|send_?[kK]eys)\((?:"[^"]{1,200}", ?|'[^']{1,200}', ?)?(${QUOTE}))${STRING}`,
    "g",
  ),
  // A password in a URL, or given to any program as curl takes it
  /(:\/\/[^\s/:@]{0,200}:)(?!\d{1,5}[/?])[^\s"']{1,500}(?=@[\w[])/g,
  /( (?:-u|--user) ["']?[^\s:]{1,200}:)[^\s"']+/g,
  // A PIN or a one-time code
  new RegExp(`(${SHORT_CODE_NAME}(?:(?:${QUOTE}) ?: ?|: | ?= ?)(?:${QUOTE})?)${SHORT_CODE}`, "gi"),
  // A proxy, as bot:password@host:port or host:port:bot:password
  /((?<![\w.:/-])[\w.-]{1,200}:)(?!\/\/)[^\s"':]{1,200}(?=@[\w.-]{1,200}:\d{2,5}\b)/g,
  /((?<![\w.:/-])(?:(?:\d{1,3}\.){3}\d{1,3}|(?:[\w-]{1,60}\.){2,5}[a-z]{2,10}):\d{2,5}:[a-zA-Z][\w.-]{0,200}:)[^\s"']+/g,
  // Webhooks, whose path is the secret
  /(\/services\/(?=T[A-Z\d]+\/B)|hooks\.slack\.com\/\w+\/|\/api\/(?:v\d+\/)?webhooks\/\d+\/|\/webhookb2\/)[\w@/-]+/g,
  // Telegram's and Meta's tokens, which begin with the id of their bot or app
  /((?<!\d)\d{5,20}(?::(?=AA|[\w-]{30})|(?<=\/bot\d+):|\||%7C))[\w-]{16,}/g,
  // Tokens that a prefix gives away: Meta, LinkedIn, Google, Slack, GitHub, OpenAI, Pinterest, TikTok, X and JWTs
  new RegExp(
    String.raw`(^|[^\w-]|\\[nrt]|%[\dA-F]{2})(?!${HANDLE})(?:EAA|IGQ|IGAA|THQ|THAA|AQ[VXU]|ya29\.|AIza|xox[a-z]-|gh[pousr]_|sk-|pina_|act\.|A{18}|eyJ)[\w.%-]{19,}[\w-]`,
    "g",
  ),
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\w\s+/=\\]{20,}/g,
];

/** For a member of an object. */
export function isSecret(name: string, value: unknown): boolean {
  return SECRET_NAME.test(name) || (typeof value !== "object" && NAMED_SHORT_CODE.test(`${name}=${value}`));
}

export function maskByContext(text: string): string {
  const named = maskNamedValues(
    maskPlace(text, PASSWORD_ARGUMENT)
      .replace(GROUP, (_all, header, group) => header + maskGroup(group))
      .replace(COOKIE_LIST, (_all, header, list) => header + maskCookies(list)),
  );
  return PLACES.reduce(maskPlace, named);
}

function maskPlace(text: string, place: RegExp): string {
  return text.replace(place, (all, kept) => kept + hide(all.slice(kept.length)));
}

/** A name's mask carries a digest, which a second pass must keep. */
function hide(secret: string): string {
  return /^\[masked:\w+\]$/.test(secret) ? secret : MASK;
}

/** Its keys stay. */
function maskGroup(group: string): string {
  if (ANSWER.test(group)) return group;
  return group.replace(GROUP_STRING, (all, quote, value, colon) =>
    colon || !value || VARIABLE.test(value) ? all : quote + hide(value) + quote,
  );
}

function maskCookies(list: string): string {
  return list.replace(COOKIE_PAIR, (pair, name, value) =>
    COOKIE_ATTRIBUTE.test(name) ? pair : name + value.replace(/[^"'\\].*[^"'\\]|[^"'\\]/, hide),
  );
}

type Parts = Record<"name" | "joint", string> &
  Partial<Record<"opening" | "quoted" | "lead" | "bare", string>>;

function maskNamedValues(text: string): string {
  let [masked, copied] = ["", 0];
  NAMED_VALUE.lastIndex = 0;
  for (let match = NAMED_VALUE.exec(text); match; match = NAMED_VALUE.exec(text)) {
    const parts = match.groups as Parts;
    const start = NAMED_VALUE.lastIndex - (parts.quoted ?? parts.bare ?? "").length;
    const isFlag = /--[\w-]*$/.test(text.slice(Math.max(0, match.index - 20), match.index));
    const { length } = secretIn(parts, isFlag, text.slice(NAMED_VALUE.lastIndex, NAMED_VALUE.lastIndex + 2));
    // What follows may hold another name.
    NAMED_VALUE.lastIndex = start + length;
    if (length === 0) continue;
    masked += text.slice(copied, start) + MASK;
    copied = start + length;
  }
  return masked + text.slice(copied);
}

/** As much of the value as is a secret, which in prose such as "token: expired" is none of it. */
function secretIn(
  { name, joint, opening, quoted, lead, bare = "" }: Parts,
  isFlag: boolean,
  after: string,
): string {
  const isPassword = PASSWORD_NAME.test(name);
  // People choose a secret, as they do a password. But "secret: permission denied" gives none.
  const isChosen = isPassword || (/secret$/i.test(name) && !/^ [a-z]/.test(after) && !/=/.test(joint));
  // A password may hold any punctuation, but not the start of a URL's next parameter.
  const value = quoted ?? bare.replace(isChosen ? /[&;][\w.-]+=.*|[,.;)\]}]+$/ : /[&,;)\]}].*|[.:]+$/, "");
  const isAssigned = /=|%3d|u003d/i.test(joint);
  if (NO_VALUE.test(value) || (!isAssigned && REMARK.test(value))) return "";
  const isListed = opening?.[0] === "[" || joint.includes(",");
  if (isListed && !isPassword && VARIABLE.test(value)) return "";
  // A parser's token is a mark or two of its input.
  if (!isPassword && /^[!-/:-@[-^`{-~]{1,2}$/.test(value)) return "";
  if (/^(?:code|[?&]key)$/i.test(name)) return CODE.test(value) || value.length < 8 ? "" : value;
  const isProse = /^ (?:is |was )?$/.test(joint) && !isFlag;
  if (isProse) {
    // "The password is swordfish" gives it, and "the password is outdated" does not.
    const isSpelledOut =
      quoted !== undefined || (joint !== " " && !/(?:ed|ing|ble|ly|ry|weak|short|long)$/.test(value));
    const isGivenPassword = isPassword && name.length > 4 && isSpelledOut;
    return isGivenPassword ||
      (value.length >= 6 && !CODE.test(value) && !/\s|\.\w+$|=/.test(value.replace(/=+$/, "")))
      ? value
      : "";
  }
  const isCertain = quoted !== undefined || isFlag || isChosen || isAssigned || Boolean(lead?.[1]);
  return isCertain || !CODE.test(value) ? value : "";
}
