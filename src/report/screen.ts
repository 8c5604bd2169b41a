import kleur from "kleur";
import wrapAnsi from "wrap-ansi";
import type { Severity } from "../common/severity";

export const PAINT: Record<Severity, (text: string) => string> = {
  error: kleur.red,
  warning: kleur.yellow,
  note: kleur.blue,
};

/** Wraps text, whose user-written parts are escaped already, with every line indented. */
export function paragraph(text: string, indent: number, columns: number): string {
  const margin = " ".repeat(indent);
  return (
    margin + wrapAnsi(text, Math.max(20, columns - indent), { hard: true }).replaceAll("\n", `\n${margin}`)
  );
}
