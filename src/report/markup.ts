import { escapeUTF8 } from "entities/escape";
import { oneLine } from "../text/display";

/** HTML or XML that is safe to put in more of it. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Value = string | number | Markup | Markup[];

/** A template whose values stay text, unless they are Markup themselves. */
export function markup(parts: TemplateStringsArray, ...values: Value[]): Markup {
  const render = (value: Value): string => {
    if (Array.isArray(value)) return value.map(render).join("\n");
    return value instanceof Markup ? value.source : escapeUTF8(oneLine(String(value)));
  };
  return new Markup(String.raw({ raw: parts }, ...values.map(render)));
}
