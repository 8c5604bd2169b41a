import type { Locations } from "../config/locations";
import { type ListChecksInput, listChecks } from "../operations/list-checks";
import type { CheckPage, Receipt, Report } from "../results";
import { worstFirst } from "../severity";
import { thousands } from "../text/display";

/** A model cannot read more, and clients hang up on a message of 10 MB. */
const PAGE = 500;

type Noted<Result> = Result & { note?: string };

export function listPage(input: ListChecksInput, locations: Locations): Noted<CheckPage> {
  const tooMany = typeof input.limit === "number" && (input.limit === 0 || input.limit > PAGE);
  const page = listChecks(tooMany ? { ...input, limit: PAGE } : input, locations);
  if (page.next_cursor === null) return page;
  return {
    ...page,
    note: `There are more rows. For the next page, repeat this call with cursor "${page.next_cursor}".`,
  };
}

export function shortReceipt(receipt: Receipt): Noted<Receipt> {
  if (receipt.rows.length <= PAGE) return receipt;
  return { ...receipt, rows: receipt.rows.slice(0, PAGE), note: cutNote(receipt.rows.length, "rows") };
}

/** What only_new returns counts as delivered, so that is never cut. */
export function shortReport(report: Report, onlyNew: boolean | undefined): Noted<Report> {
  const short = { ...report, receipt: report.receipt && shortReceipt(report.receipt) };
  if (onlyNew || report.findings.length <= PAGE) return short;
  const findings = report.findings.toSorted(
    (a, b) => Number(b.state === "new") - Number(a.state === "new") || worstFirst(a, b),
  );
  const dryRun = report.receipt ? "" : " They were not recorded, so narrow the call with check or since.";
  return { ...short, findings: findings.slice(0, PAGE), note: cutNote(findings.length, "findings") + dryRun };
}

function cutNote(total: number, what: string): string {
  return `Only ${PAGE} of ${thousands(total)} ${what} are shown; list_checks with this run_id pages through all that were recorded.`;
}
