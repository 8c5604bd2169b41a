import { BLOCK_TAG } from "./caption";

const anyOf = (patterns: string[]): RegExp => new RegExp(patterns.join("|"));

const OBJECT = String.raw`(?:\[\s*)?\{\s*\\?["'][^"'\n]{1,60}["']\s*:`;
/** As Node prints an object, with no quotes around its keys. */
const PRINTED_OBJECT = String.raw`\{\s*\w{1,30}: ["'](?=.*\}$)`;
const STRINGS = String.raw`\[\s*["'][^\n]{1,3000}["'],\s*["'][^\n]{1,300}["']\s*\]$`;
/** A caption that opens so is JSON, even if it was cut short. */
const OPENS_AS_JSON = new RegExp(
  String.raw`^(?:(?:\x60{3}\w*\s*|")?${OBJECT}|${PRINTED_OBJECT}|${STRINGS}|\x60{3}json\b|\{\}$|\[\]$).{0,80}`,
  "s",
);
/** After a sentence, or a lead such as "Here is your post:", it counts only if the caption ends as JSON does. */
const HOLDS_JSON = new RegExp(
  String.raw`(?=[{[])(?<=(?:[:.!?\n]|\x60{3}(?:json)?)\s{0,3})${OBJECT}.{0,80}`,
  "s",
);

const FIELD =
  "(?:link|url|name|title|date|time|text|caption|content|summary|excerpt|description|author|topic|product|brand|company|city|location|website|price|hashtags?|tags|image|handle|user(?:name)?|cta)";
/** A blank for a program to fill. */
const VARIABLE = anyOf([
  // Not {{hugs}}, and not TeX
  String.raw`(?<!\\[a-z]{1,20})\{\{(?![^{}]{0,20}(?:[Hh]ugs?|HUGS?)\b)[^{}\\]{1,80}\}\}`,
  String.raw`\$\{[^{}\\]{1,80}\}`,
  String.raw`\{%[^{}]{1,80}%\}|<%=[^<>]{1,80}%>|\*\|\w{1,40}\|\*|%%\w{1,40}%%|%\(\w{1,40}\)s`,
  // As in {first_name}, {post.title} and {firstName}
  String.raw`\{(?:[A-Za-z]{1,20}(?:(?:_[A-Za-z]{1,20}){1,4}|\.[a-z_]{1,20})|[a-z]{2,20}(?:[A-Z][a-z]{1,20}){1,3})\}`,
]);
/** The same, by a field's name. */
const NAMED_VARIABLE = new RegExp(String.raw`\{${FIELD}\}|(?<!\w)%(?:[a-z]{1,20}_?)?${FIELD}%`, "i");

const INSTRUCTION = anyOf([
  String.raw`(?:insert|add|enter|put|paste|include|your) [\w' -]{0,30}${FIELD}(?: here)?`,
  String.raw`insert [\w' -]{1,40}`,
  String.raw`(?:\w{1,20}[ _])?${FIELD}(?: goes)? here`,
  String.raw`(?!no |new |big )\w{1,20}[ _](?:name|url)|\w{1,20}_(?:${FIELD}|code)`,
  "link to (?:the |your )?(?:article|blog post|blog|post|product|website|video)",
  // "Join us on [Date]" lacks its date, but "[Date] 12 October" has it
  String.raw`(?<=\b(?:at|call|in|on|to) \[)(?:${FIELD}|phone number)`,
  "link|url|name|placeholder",
]).source;
const JOKE = String.raw`[\w' -]{0,30}\b(?:witty|clever|funny|cheesy|jokes?|puns?|laugh)\b`;
/** A blank for a writer to fill. Not [Video], and not the label of a link that follows it. */
const BLANK = new RegExp(String.raw`[[<](?!${JOKE})(?:${INSTRUCTION})[\]>](?!\(|:? ?https?:)`, "i");

const LINKING_VERB =
  "(?:[Ii]s|was|are|were|be|been|(?:remain|stay|feel|seem)(?:s|ed)?|[Ll]eaves?|left|[Kk]eeps?|kept)";
const LEADS_TO_ADJECTIVE = String.raw`\b(?:${LINKING_VERB}|still|yet|the|no|vs|and|or|but|as|[Ss]omewhat|\w{1,20}(?:ly|'s|'re)) `;
/** As in "Leave your limits undefined." */
const CLOSES_A_CLAUSE = String.raw`(?<=\b${LINKING_VERB}(?: (?!(?:at|by|for|from|in|on|to|with) )[^\s:]{1,20}){1,3} )undefined[.,!?]`;
const EMPTY_VALUE = "(?:undefined|null|None|NaN)";
/** The words for "no value" are also plain English, or German. They count where a value would stand. */
const STRAY_VALUE = anyOf([
  String.raw`\[object [A-Z]\w+\]|<[\w .]{1,80} at 0x[\da-f]{4,16}>|</think>|<\|\w{1,30}\|>`,
  String.raw`^${EMPTY_VALUE}$|(?<=^|: )${EMPTY_VALUE}(?=\s{1,3}https?:)`,
  String.raw`(?=undefined)(?<![\w#@./-]|${LEADS_TO_ADJECTIVE})(?!${CLOSES_A_CLAUSE})undefined\b(?!-| (?!https?:)[a-z])`,
  String.raw`(?<=^|: )undefined(?= (?:is|has|just|for|at|on|in|by|from|and)\b)`,
  String.raw`(?<=\b(?:Hi|Hey|Hello|Dear|Thanks|Welcome|[Cc]heck out),? )(?:undefined\b|(?:null|None)(?=,))`,
  // In a handle, a price or a link, or run into a word
  String.raw`(?<=[$€£@])${EMPTY_VALUE}\b(?![.-]\w)|(?<=[/#])undefined\b(?!-)|(?<=\w\.[a-z]{2,10}/(?:[\w-]{1,40}/){0,4})(?:null|None)(?!\S)`,
  String.raw`(?=undefined)(?<![#@/.]\w{0,40})(?:(?<=[a-z])undefined\b(?!\.\w)|\bundefined(?=[A-Z]))|\b(?:undefined|NaN)(?=[%°]| (?:days|hours|minutes)\b)`,
  String.raw`\((?:null|NaN)\)|(?<=(?:\b(?:on|at|until)|:) )Invalid Date\b`,
]);

const LINK = /https?:\/\/\S+/g;
/** As in `New post: "Title" https://…`. Its marks are the template's, and quote no one. */
const QUOTED_TITLE = /(?<=^|: )["“]([^"”\n]{1,200})["”](?=\s{1,3}https?:)|^"([^"]*)"$/;
const QUOTED = /`[^`\n]{1,200}`|"[^"\n]{1,200}"|“[^”\n]{1,200}”|(?<!\w)'[^'\n]{1,200}'(?!\w)/g;
/** A tag before the title, as in "{Product} Review". */
const OPENING_TAG = /^\{[A-Z][a-z]+\} (?=[A-Z])/;
const TALK_OF_CODE =
  /\b(?:javascript|typescript|js|python|jinja|django|angular|handlebars|mustache|vue|in (?:react|node|bash)|npm|git(?:hub)?|terraform|html|syntax|variables?|functions?|console|debug\w*|bugs?|typeof|typeerror|stringify|tostring|devs?|developers?|programm(?:er|ing)s?|by zero)\b/i;
const TALK_OF_JSON = /\b(?:json|api|config|tip)\b(?<!`json)/i;
const TALK_OF_BLANKS =
  /\b(?:placeholders?|templates?|prompts?|merge (?:tag|field)s?|fill in the blanks?|usage:|(?:comment|reply with|dm (?:us|me)) [[<])/i;

export interface Debris {
  what: string;
  text: string;
}

/** What a program left in a caption by mistake. Quoting such a thing, or writing about it, is no mistake. */
export function findDebris(html: string): Debris | undefined {
  if (!/[{[<]|%[\w(%]|\*\||```|undefined|NaN|null|None|Invalid Date/.test(html)) return undefined;
  const caption = html.replace(BLOCK_TAG, "\n").trim();
  const words = caption.replace(LINK, "");
  const isAboutCode = TALK_OF_CODE.test(words);
  const endsAsJson = /(?:[}\]]|```)$/.test(caption) && !isAboutCode && !TALK_OF_JSON.test(words);
  const json = OPENS_AS_JSON.exec(caption) ?? (endsAsJson && HOLDS_JSON.exec(caption));
  if (json) return { what: "raw JSON", text: json[0] };

  const said = caption.replace(OPENING_TAG, "").replace(QUOTED_TITLE, "$1$2").replace(QUOTED, '""');
  const blank = BLANK.exec(said);
  // No code looks like [insert link].
  const placeholder = isAboutCode
    ? blank?.[0].startsWith("[") && blank
    : (VARIABLE.exec(said) ?? NAMED_VARIABLE.exec(said) ?? blank);
  if (placeholder && !TALK_OF_BLANKS.test(words.replace(placeholder[0].slice(1), "")))
    return { what: "an unfilled placeholder", text: placeholder[0] };
  const stray = !isAboutCode && STRAY_VALUE.exec(said);
  return stray ? { what: "a stray value", text: stray[0] } : undefined;
}
