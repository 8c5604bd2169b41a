import { invalidField } from "../common/errors";
import { worstFirst } from "../common/severity";
import type { Locations } from "../config/locations";
import { digest } from "../ledger/fingerprint";
import type {
  Ack,
  CheckPage,
  CheckTrend,
  Receipt,
  Report,
  ReportedFinding,
  Status,
  Story,
  Trend,
} from "../model/results";
import { type ListChecksInput, listChecks } from "../operations/list-checks";
import { foldByCause } from "../report/fold";
import { clip, thousands } from "../text/display";

/** A result is sent twice, as text and as data. The two must stay under 40,000 characters, with their frame. */
const ROOM = 34_000;
const LIMIT = 39_800;
const LONGEST_ITEM = 3000;
const LONGEST_TEXT = 400;
/** A client passes a target or a key back to us, and can't once it is cut. */
const LONGEST_NAME = 3200;
/** More rows than this never fit. */
const MOST_ROWS = 100;
const THE_REST = "list_checks with this run_id pages through all that were recorded";
const WHOLE = "the command line gives all with --format json";

/** A result whose text is only a `brief` of its data. Any other is sent whole as both. */
export class Abridged {
  readonly data: object;
  readonly brief: object;

  constructor(data: object, brief: object) {
    this.data = data;
    this.brief = brief;
  }
}

type Noted<Result> = Result & { note?: string };
type Totals = Omit<Trend, "checks"> & { checks: Omit<CheckTrend, "daily">[] };

export function listPage(input: ListChecksInput, locations: Locations): Noted<CheckPage> {
  const tooMany = typeof input.limit === "number" && (input.limit === 0 || input.limit > MOST_ROWS);
  const page = listChecks(tooMany ? { ...input, limit: MOST_ROWS } : input, locations);
  const rows = fitting(page.rows, ROOM);
  const { next_cursor } =
    rows.length < page.rows.length ? listChecks({ ...input, limit: rows.length }, locations) : page;
  return { rows, next_cursor, note: nextPageNote(next_cursor) };
}

export function statusPage({ findings: all, suites, ...status }: Status, cursor: string | undefined): object {
  const open = all.filter(({ acked }) => !acked);
  const head = {
    ...status,
    suites: fitting(suites, ROOM * 0.1),
    counts: { open: open.length, acked: all.length - open.length },
    causes: causesOf(open),
  };
  const rest = startingAt(all.toSorted(worstFirst), cursor);
  const findings = fitting(rest, ROOM - sizeSent(head));
  const next = rest[findings.length];
  const next_cursor = next ? cursorOf(next) : null;
  return {
    ...head,
    findings,
    next_cursor,
    note: allOf(
      nextPageNote(next_cursor),
      cutNote(head.suites, suites, "suites", "name a suite for its own"),
    ),
  };
}

/** It names the next finding. A count would pass over some whenever a run resolved others between two pages. */
function cursorOf({ key }: ReportedFinding): string {
  return digest([key], 16);
}

function startingAt(findings: ReportedFinding[], cursor: string | undefined): ReportedFinding[] {
  const start = cursor === undefined ? 0 : findings.findIndex((finding) => cursorOf(finding) === cursor);
  if (start < 0)
    throw invalidField("cursor", "is out of date, or is of another query; begin again without it");
  return findings.slice(start);
}

export function shortReceipt(receipt: Receipt, room = ROOM): Noted<Receipt> {
  const rows = fitting(receipt.rows, room);
  return { ...receipt, rows, note: cutNote(rows, receipt.rows, "rows", THE_REST) };
}

export function shortReport({ findings: all, resolved: ended, receipt, ...report }: Report): object {
  const newFirst = all.toSorted(
    (a, b) => Number(b.state === "new") - Number(a.state === "new") || worstFirst(a, b),
  );
  const head = {
    ...report,
    notes: fitting(report.notes, ROOM * 0.1),
    errors: fitting(report.errors, ROOM * 0.1),
    causes: causesOf(all.filter(({ acked }) => !acked)),
  };
  const tail = {
    resolved: fitting(ended, ROOM * 0.05),
    receipt: receipt && shortReceipt(receipt, ROOM * 0.1),
  };
  const findings = fitting(newFirst, ROOM - sizeSent([head, tail]));
  return {
    ...head,
    findings,
    ...tail,
    note: allOf(
      cutNote(findings, all, "findings", receipt ? THE_REST : WHOLE),
      cutNote(tail.resolved, ended, "resolved findings", "show tells how any one target ended"),
      cutNote(head.errors, report.errors, "errors", WHOLE),
      cutNote(head.notes, report.notes, "notes", WHOLE),
    ),
  };
}

/** The usual trend fits once with its daily counts, but not twice. The data keeps them for as long as it can. */
export function shortTrend(trend: Trend): Abridged | Noted<Totals> {
  if (sizeSent(trend) <= LIMIT) return trend;
  const busiest = trend.checks.toSorted((a, b) => b.current.findings - a.current.findings);
  const checks = fitting(
    busiest.map(({ daily: _daily, ...totals }) => totals),
    ROOM,
  );
  const note = allOf(
    "The daily counts are left out; ask for fewer days or one suite to have them.",
    cutNote(checks, busiest, "checks", "name a suite for its own"),
  );
  const brief = { ...trend, checks, note };
  return JSON.stringify(trend).length + sizeSent(brief) <= LIMIT ? new Abridged(trend, brief) : brief;
}

function sizeSent(value: unknown): number {
  const json = JSON.stringify(value);
  return json.length + JSON.stringify(json).length;
}

export function shortStory(story: Story): Noted<Story> {
  const history = fitting(story.history.toReversed(), ROOM / 2).reverse();
  const note = cutNote(
    history,
    story.history,
    "changes, the latest,",
    "list_checks with this target has each verdict",
  );
  return { ...story, history, row: shortened(story.row), other: shortened(story.other), note };
}

export function shortAcks(all: Ack[]): object {
  const acks = fitting(all, ROOM);
  return {
    count: all.length,
    acks,
    note: cutNote(acks, all, "acks", "status marks each finding that is acked"),
  };
}

function causesOf(findings: ReportedFinding[]): object[] {
  const causes = foldByCause(findings).map(({ first: { severity, check, target, text }, findings }) => ({
    count: findings.length,
    severity,
    check,
    example: `${clip(target, 160)}: ${clip(text, 160)}`,
  }));
  return fitting(causes, ROOM * 0.2);
}

/** As many of the first items as fit, and at least one. */
function fitting<Item>(items: Item[], room: number): Item[] {
  const kept: Item[] = [];
  let used = 0;
  for (const whole of items) {
    const item = shortened(whole);
    used += sizeSent(item);
    if (used > room && kept.length > 0) break;
    kept.push(item);
  }
  return kept;
}

/** One huge item must not crowd out all others. */
function shortened<Item>(item: Item): Item {
  if (JSON.stringify(item).length <= LONGEST_ITEM) return item;
  const cut = (key: string, value: unknown): unknown => {
    if (key === "detail") return { cut: "too long; the command line gives it whole with --format json" };
    if (typeof value !== "string") return value;
    const isName = (key === "target" || key === "key") && JSON.stringify(value).length <= LONGEST_NAME;
    return isName ? value : clip(value, LONGEST_TEXT);
  };
  return JSON.parse(JSON.stringify(item, cut));
}

function allOf(...notes: (string | undefined)[]): string | undefined {
  return notes.filter(Boolean).join(" ") || undefined;
}

function nextPageNote(cursor: string | null): string | undefined {
  return cursor === null
    ? undefined
    : `There are more rows. For the next page, repeat this call with cursor "${cursor}".`;
}

function cutNote(shown: unknown[], all: unknown[], what: string, theRest: string): string | undefined {
  if (shown.length === all.length) return undefined;
  return `Only ${shown.length} of ${thousands(all.length)} ${what} are shown; ${theRest}.`;
}
