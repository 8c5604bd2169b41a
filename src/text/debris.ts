const RAW_JSON =
  /^(?:[^\n{]{0,40}:\s*)?(?:```\w*\s*)?(?:\[\s*)?\{\s*\\?["'][\w -]{1,60}\\?["']\s*:.{0,80}|^```json\b/s;

const FIELD =
  "(?:link|url|name|title|date|time|text|caption|topic|product|brand|company|city|price|hashtags?|image|handle|username|cta)";
const INSTRUCTION = `(?:(?:insert|add|enter|put|paste|include|your) [\\w' -]{0,30}${FIELD}(?: here)?|insert [\\w' -]{1,40}|(?:\\w{1,20}[ _])?${FIELD}(?: goes)? here|(?:\\w{1,20}[ _])(?:name|url)|link|url|name|placeholder|todo)`;
const PLACEHOLDER = new RegExp(
  [
    String.raw`\{\{[^{}]{1,80}\}\}`,
    String.raw`\$\{[^{}]{1,80}\}`,
    String.raw`\{(?:[a-z]+(?:[_.][a-z]+){1,4}|${FIELD})\}`,
    String.raw`%\(\w{1,40}\)s`,
    // Not [Video], and not a link in Markdown
    String.raw`\[${INSTRUCTION}\](?!\()`,
    `<${INSTRUCTION}>`,
  ].join("|"),
  "i",
);

/** A sentence can end in "is undefined", or speak of "undefined goals". Anywhere else, a program wrote it. */
const STRAY_VALUE = new RegExp(
  [
    String.raw`\[object [A-Z]\w+\]`,
    String.raw`(?<!\b(?:is|was|are|were|be|been|remains?|stays?|feels?|seems?|left|still|yet|the|and|or|but|as|\w+ly|\w+'s|\w+'re) )\bundefined\b(?! [a-z])(?!-)`,
    String.raw`(?<=\b(?:Hi|Hey|Hello|Dear|Thanks|Welcome|[Cc]heck out),? |[/@#$])undefined\b`,
    String.raw`(?<=: )undefined\b(?= (?:is|has|for|at|on|in|by|from|and)\b)`,
    String.raw`(?<=[$€£@(])(?:NaN\b|(?:null|None)\b(?! [a-z]))|\bNaN(?=%)`,
  ].join("|"),
);

const QUOTED = /`[^`\n]{1,200}`|"[^"\n]{1,200}"|“[^”\n]{1,200}”|(?<!\w)'[^'\n]{1,200}'(?!\w)/g;
const TALK_OF_CODE =
  /\b(?:javascript|typescript|js|python|jinja|handlebars|mustache|vue|syntax|variables?|placeholders?|template literals?|functions?|console|debug\w*|bugs?|typeof|stringify|tostring|devs?|developers?|programm(?:er|ing)s?)\b/i;

/** What a program left in a caption by mistake. Quoting such a thing, or writing about code, is no mistake. */
export function findDebris(caption: string): { what: string; text: string } | undefined {
  if (!/[{[<]|%\(|```|undefined|NaN|null|None/.test(caption)) return undefined;
  const isAboutCode = TALK_OF_CODE.test(caption);
  const json = RAW_JSON.exec(caption);
  // After a lead such as "Reply:", it counts only if it runs to the end.
  if (
    json &&
    (/^[{[`]/.test(caption) ||
      (!isAboutCode && !/\b(?:json|api|config|tip)\b/i.test(caption) && /[}\]`]$/.test(caption)))
  ) {
    return { what: "raw JSON", text: json[0] };
  }
  if (isAboutCode) return undefined;
  const said = caption.replace(QUOTED, (quoted) => (quoted === caption ? quoted : '""'));
  const placeholder = PLACEHOLDER.exec(said);
  if (placeholder) return { what: "an unfilled placeholder", text: placeholder[0] };
  const stray = STRAY_VALUE.exec(said);
  return stray ? { what: "a stray value", text: stray[0] } : undefined;
}
