import { worstFirst } from "../common/severity";
import type { Locations } from "../config/locations";
import type { CheckPage, Receipt, Report } from "../model/results";
import { type ListChecksInput, listChecks } from "../operations/list-checks";
import { thousands } from "../text/display";

// A model cannot read more. A result is sent twice, as text and as data, and clients hang up at 10 MB.
const MOST_ITEMS = 500;
const MOST_BYTES = 1_000_000;

type Noted<Result> = Result & { note?: string };

export function listPage(input: ListChecksInput, locations: Locations): Noted<CheckPage> {
  const tooMany = typeof input.limit === "number" && (input.limit === 0 || input.limit > MOST_ITEMS);
  let page = listChecks(tooMany ? { ...input, limit: MOST_ITEMS } : input, locations);
  const limit = fitting(page.rows).length;
  if (limit < page.rows.length) page = listChecks({ ...input, limit }, locations);
  if (page.next_cursor === null) return page;
  return {
    ...page,
    note: `There are more rows. For the next page, repeat this call with cursor "${page.next_cursor}".`,
  };
}

export function shortReceipt(receipt: Receipt): Noted<Receipt> {
  const rows = fitting(receipt.rows);
  return { ...receipt, rows, note: cutNote(rows, receipt.rows, "rows") };
}

export function shortReport(report: Report): Noted<Report> {
  const newFirst = report.findings.toSorted(
    (a, b) => Number(b.state === "new") - Number(a.state === "new") || worstFirst(a, b),
  );
  const findings = fitting(newFirst);
  const resolved = fitting(report.resolved);
  const note =
    cutNote(findings, report.findings, "findings") ?? cutNote(resolved, report.resolved, "resolved findings");
  return { ...report, findings, resolved, receipt: report.receipt && shortReceipt(report.receipt), note };
}

/** As many of the first items as fit, and at least one. */
function fitting<Item>(items: Item[]): Item[] {
  let bytes = 0;
  return items.slice(0, MOST_ITEMS).filter((item, index) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return index === 0 || bytes <= MOST_BYTES;
  });
}

function cutNote(shown: unknown[], all: unknown[], what: string): string | undefined {
  if (shown.length === all.length) return undefined;
  return `Only ${shown.length} of ${thousands(all.length)} ${what} are shown; list_checks with this run_id pages through all that were recorded.`;
}
