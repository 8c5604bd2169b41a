const MASK = "[masked]";
const SECRET_NAME =
  "(?:token|secret|password|passwd|api[_-]?key|access[_-]?key|appsecret_proof|jwt|signature)";

// Group 1 of each pattern is kept. Repeats are bounded or anchored, so that matching stays linear.
const PATTERNS: RegExp[] = [
  // A query string or form: ?access_token=…, also when it is itself URL-encoded
  new RegExp(String.raw`((?:${SECRET_NAME}|[?&](?:key|sig))(?:=|%3D))[^\s&"'<>\\,;)\[]+`, "gi"),
  // JSON or a printed object, with its quotes escaped or not: "access_token": "…"
  new RegExp(String.raw`(${SECRET_NAME}\\?["']? {0,3}(?:=>|[:=]) {0,3}\\?["'])[^\s"'\\\[]+`, "gi"),
  // Prose or a header. A digit or great length tells a token from a word, as in "token: expired".
  new RegExp(
    String.raw`((?:${SECRET_NAME}(?: ?[:=])?|\bBearer|Authorization: {0,3}(?:Basic|OAuth|Bot)) {1,3}["']?|${SECRET_NAME}:)(?=[\w.~+/-]{0,23}\d|[\w.~+/-]{24})[\w~+/-][\w.~+/%-]{6,}[\w~+/-]=*`,
    "gi",
  ),
  /(\bAuthorization: {0,3}(?:Bearer|Basic) {1,3})[\w.~+/-]+=*/gi,
  // Tokens that their prefix gives away: Meta, LinkedIn, Google, Slack, GitHub, OpenAI, X and JWTs
  /(^|[^\w-])(?:EAA|IGQ|IGAA|THQ|THAA|AQ[VXU]|ya29\.|AIza|xox[a-z]-|gh[pousr]_|sk-|A{18}|eyJ)[\w.%-]{19,}[\w-]/g,
  // Secrets in a URL's user part or path
  /(:\/\/[^\s/:@]{1,200}:)[^\s/@]{1,500}(?=@)/g,
  /(\/bot)\d{5,20}:[\w-]{20,}/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
];

/** Hides access tokens, which platforms' errors often quote along with the request. */
export function maskSecrets(text: string): string {
  return PATTERNS.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), text);
}
