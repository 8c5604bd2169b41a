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

/** Lines under a title, or nothing where there are none. */
export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [kleur.bold(title), ...lines] : [];
}

/** Blocks of lines, with a blank line between those that are not empty. */
export function blocks(...parts: string[][]): string {
  return `${parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
