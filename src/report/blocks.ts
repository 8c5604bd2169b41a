import kleur from "kleur";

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
