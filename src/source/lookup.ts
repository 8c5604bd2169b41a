import { type Column, columnsOf } from "../model/columns";
import type { ShownRow } from "../model/results";
import { rowOf } from "../model/rows";
import { maskSecrets } from "../secrets/mask";
import { iso } from "../time/day";
import { blamingMapping, openViews, type SourceSpec, zoneOf } from "./mapping";
import { PRESETS } from "./presets/presets";
import type { Raw, Session } from "./session";
import { readId, readText, readTime } from "./values";

/** The row that each target names, as the mapping gives it, or null where there is none. */
export async function lookUpRows(
  session: Session,
  spec: SourceSpec,
  targets: string[],
): Promise<(ShownRow | null)[]> {
  const views = await openViews(session, spec);
  const rows: (ShownRow | null)[] = targets.map(() => null);
  for (const [index, target] of targets.entries()) {
    const named = rowOf(target);
    const view = named && views[named.entity];
    if (!named || !view) continue;
    const id = readId(named.id) ?? named.id;
    const columns = columnsOf(named.entity).filter(([name]) => view.columns.has(name));
    const visit = (rawId: Raw, ...values: Raw[]): void => {
      if (readId(rawId) !== id) return;
      rows[index] = Object.fromEntries(
        columns.map((column, at) => [column[0], shown(column, values[at] ?? null, spec)]),
      );
    };
    await blamingMapping(named.entity, spec, () =>
      session.scan(
        {
          view,
          columns: ["id", ...columns.map(([name]) => name)],
          filters: [{ is: "one of", column: "id", ids: [id] }],
        },
        visit,
      ),
    );
  }
  return rows;
}

/** A value that cannot be read is shown as it is, since it may be what the owner is looking for. */
function shown([name, { type }]: [string, Column], raw: Raw, spec: SourceSpec): ShownRow[string] {
  const time = type === "time" || type === "past" ? readTime(raw, zoneOf(spec)) : null;
  if (typeof time === "number") return iso(time);
  if (typeof raw === "number" || (typeof raw === "bigint" && Number.isSafeInteger(Number(raw))))
    return Number(raw);
  const text = readText(raw);
  const readError = name === "error" ? PRESETS[spec.preset ?? ""]?.readError : undefined;
  return text && maskSecrets(readError?.(text) ?? text);
}
