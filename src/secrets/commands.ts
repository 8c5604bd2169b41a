// A failed command is often quoted whole: as a shell's line, or as the list that Python or Node prints.
// A short flag such as -p means a password only to some programs, so each is named.

/** Between two arguments. */
const NEXT = String.raw`(?: {1,20}|\\?["'], ?\\?["'])`;
/** The program's other arguments, up to the end of its command. */
const OTHERS = String.raw`(?=[ \\"'])[^\n;|&]{0,300}?[ "']`;

const FLAGS = [
  // To these, a -p that stands alone asks for the password.
  `(?:mysql|mariadb)(?:-?(?:dump|admin|import|check))?${OTHERS}-p`,
  `sshpass${NEXT}(?:-v${NEXT})?-p${NEXT}?`,
  `(?:(?:docker|podman)${NEXT}login|mongo(?:sh|dump|restore)?|instaloader|yt-dlp|youtube-dl)${OTHERS}-p${NEXT}?`,
  `redis-cli${OTHERS}-a${NEXT}`,
  String.raw`curl${OTHERS}(?:-[uU]|--(?:proxy-)?user)${NEXT}?["']?[^\s:"']{1,200}:`,
];

/** Group 1 is kept, and the rest of the match is the password. */
export const PASSWORD_ARGUMENT = new RegExp(
  String.raw`(\b(?:${FLAGS.join("|")})(?:(["'])(?![,\]\s]))?)(?:(?:(?!\2).){1,200}(?=\2)|(?!-\w\b|--)[^\s"']+(?<!\\))`,
  "g",
);
