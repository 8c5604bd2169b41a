const MASK = "[masked]";
const LABEL =
  "(?:token|secret|password|passwd|api[_-]?key|access[_-]?key|appsecret_proof|jwt|signature|sessionid|li_at)";
const SCHEME = "(?:Bearer|Basic|OAuth|Bot|Token)";
/** What stands between a label and its value in prose, JSON, a URL, HTML, or a language's printed objects. */
const GAP = String.raw`(?:\\u00[23][0-9a-f]|[\s"':=,>(\[\\]|%2[027]|%3[ad]|&quot;|\bb(?=["'])|\bis\b){1,12}`;
/** A digit or great length tells a token from a word, as in "token: expired". */
const TOKEN = String.raw`(?!masked\])(?=[\w.~+/|-]{0,23}\d|[\w.~+/|-]{24})[\w~+/-][\w.~+/|%-]{6,}[\w~+/-]=*`;

// Group 1 of each pattern is kept. Repeats are bounded or anchored, so that matching stays linear.
const PATTERNS: RegExp[] = [
  new RegExp(
    `((?:authorization${GAP}${SCHEME}|authorization|Bearer|${LABEL}|[?&](?:key|sig)(?==))${GAP})${TOKEN}`,
    "gi",
  ),
  // After "=", in quotes or in a header, even a short word is a secret.
  new RegExp(String.raw`(${LABEL}(?:=|%3D|\\?["']: ?\\?["']))[^\s&"'<>\\,;)\[]+`, "gi"),
  new RegExp(String.raw`(Authorization: {0,3}${SCHEME} {1,3})[\w.~+/-]+=*`, "gi"),
  // Tokens that a prefix gives away: Meta, LinkedIn, Google, Slack, GitHub, OpenAI, Pinterest, TikTok, X and JWTs
  /(^|[^\w-]|\\[nrt]|%[\dA-F]{2})(?:EAA|IGQ|IGAA|THQ|THAA|AQ[VXU]|ya29\.|AIza|xox[a-z]-|gh[pousr]_|sk-|pina_|act\.|A{18}|eyJ)[\w.%-]{19,}[\w-]/g,
  // Secrets in a URL's user part or path
  /(:\/\/[^\s/:@]{1,200}:)[^\s/@]{1,500}(?=@)/g,
  /(\/bot)\d{5,20}:[\w-]{20,}/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
];

/** Hides access tokens, which platforms' errors often quote along with the request. */
export function maskSecrets(text: string): string {
  return PATTERNS.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), text);
}
