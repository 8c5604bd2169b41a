import type * as v from "valibot";
import { messageOf, SuperviseError } from "../common/errors";
import { statIfPresent } from "../common/files";
import type { Locations } from "../config/locations";
import { ledgerFile, resolveSetup, type Setup, sourceSpec } from "../config/setup";
import { SUPERVISE } from "../config/suites";
import { described, text } from "../input/fields";
import { LIMITS } from "../input/limits";
import { closedObject, validate } from "../input/validate";
import { conflictWithBinding } from "../ledger/binding";
import { readLedger } from "../ledger/connection";
import { lastReported } from "../ledger/findings";
import { historyOf, otherTargetOf } from "../ledger/story";
import { ENTITIES } from "../model/columns";
import type { ShownRow, Story } from "../model/results";
import { rowOf } from "../model/rows";
import { receiverNameOf } from "../notify/receivers";
import { readApart } from "../reader/reader";
import { maskName, maskQuoted } from "../secrets/mask";
import { bindingFor } from "../suite/plan";
import { quote } from "../text/display";
import { likelyName } from "./likely-name";

export const showSchema = closedObject({
  target: described(text(LIMITS.text), "As a finding names it, like post/91."),
});

export type ShowInput = v.InferInput<typeof showSchema>;

/** One target's story from the ledger, and its row from the source. */
export async function show(input: ShowInput, locations: Locations = {}): Promise<Story> {
  const given = validate(showSchema, input).target;
  const target = maskName(given);
  const setup = resolveSetup(locations);
  const file = ledgerFile(setup);
  const { history, other } = readLedger(file, (ledger) => ({
    history: historyOf(ledger, target).map((entry) =>
      entry.change === "delivered" ? { ...entry, text: receiverNameOf(entry.text) } : entry,
    ),
    other: otherTargetOf(ledger, target),
  }));
  const story: Story = { target, history, row: null, other: null, notes: [] };
  if (!statIfPresent(file.path))
    story.notes.push(`There is no ledger at ${file.path}; check the path, or record a run first.`);
  if (rowOf(target)) {
    try {
      const [row = null, otherRow = null] = await readRows(setup, other ? [given, other] : [given]);
      Object.assign(story, { row, other: other ? { target: other, row: otherRow } : null });
      if (!row) story.notes.push("The source has no such row now.");
    } catch (error) {
      if (history.length === 0) throw error;
      story.notes.push(`The row is not shown: ${messageOf(error)}.`);
    }
  }
  if (history.length === 0 && !story.row) throw unknownTarget(setup, target);
  return story;
}

async function readRows(setup: Setup, targets: string[]): Promise<(ShownRow | null)[]> {
  const [file, source] = [ledgerFile(setup), sourceSpec(setup)];
  // Another database's row of the same id would pass for this one.
  const conflict = readLedger(file, (ledger) =>
    conflictWithBinding(ledger, file.path, SUPERVISE.name, bindingFor(file, source, setup)),
  );
  if (conflict) throw new SuperviseError("wrong_source", conflict);
  const rows = await readApart({ name: "rows", source, input: targets });
  return rows.map(withErrorMasked);
}

/** Of a row's values only the error is another program's words, where a token may stand with no name beside it. */
function withErrorMasked(row: ShownRow | null): ShownRow | null {
  if (typeof row?.error !== "string") return row;
  return { ...row, error: maskQuoted(row.error, `${row.id} ${row.external_id}`) };
}

function unknownTarget(setup: Setup, target: string): SuperviseError {
  const open = readLedger(ledgerFile(setup), (ledger) => lastReported(ledger, Date.now())).map(
    ({ life }) => life.target,
  );
  const id = target.replace(/^\D*?[/ #:]/, "");
  const rows = rowOf(target) ? [] : ENTITIES.map((entity) => `${entity.slice(0, -1)}/${id}`);
  const likely = likelyName(target, [...rows, ...open]) ?? open.find((known) => rows.includes(known));
  const next = likely ? `did you mean ${quote(likely)}?` : "take one from `supervise status`, like post/91";
  return new SuperviseError("no_match", `${quote(target)} names no finding and no row; ${next}`);
}
