import { groupBy } from "../common/collections";
import { reaches, type Severity } from "../common/severity";
import type { Kind, Labels, Verdict } from "../model/finding";
import { type Match, matches } from "../model/receiver";
import type { Transition } from "./advance";
import { type ChangeType, isAcked, isCurrent, type Life } from "./life";

/** A way by which changes reach someone. Each keeps its own account of what it has delivered. */
export interface Channel {
  name: string;
  kinds: Kind[];
  minSeverity: Severity;
  /** Whether it tells of a resolution by itself, and not only together with its finding. */
  reportsResolved: boolean;
  /** It is owed all that happened before its first use, where others start with what is current. */
  startsAtBeginning?: true;
  /** For a run that shows only some checks. What it leaves out stays due. */
  checks?: string[];
  /** It hears of nothing else. */
  match?: Match;
  /** The suite that it tells of, where that is not the run's own. */
  suite?: string;
}

/** A change that a channel has not delivered, and that no other run is delivering. */
export interface Undelivered {
  change: number;
  type: ChangeType;
  life: Life;
  /** Undefined for a resolution. */
  verdict: Verdict | undefined;
  /** It came about while the channel was in use, and so stays due however old it gets. */
  isOwed: boolean;
}

export interface Backlog {
  undelivered: Undelivered[];
  /** Of the resolved findings in question, those that the channel was told of. */
  told: Set<number>;
  /** For those of them whose life has no labels, as after a migration: the labels of their last verdict. */
  lastLabels?: Map<number, Labels>;
}

/** One thing to say, and the changes that saying it delivers. */
export interface Notice {
  life: Life;
  /** Undefined for a resolution. */
  verdict?: Verdict;
  changes: number[];
}

/** What a channel should say after a run: its backlog, brought up to date, and the run's own changes. */
export function dueOn(channel: Channel, backlog: Backlog, transitions: Transition[], now: number): Notice[] {
  const ours = transitions.filter(({ life }) => channel.kinds.includes(life.kind));
  const latest = new Map(ours.map((transition) => [transition.life.id, transition]));
  const entries: Undelivered[] = backlog.undelivered.map((entry) => {
    const { life = entry.life, verdict } = latest.get(entry.life.id) ?? {};
    // Where the run found the same again, its own words are the ones to send.
    return { ...entry, life, verdict: verdict?.cause === entry.verdict?.cause ? verdict : entry.verdict };
  });
  for (const { change, life, verdict } of ours) {
    if (change?.isNews) entries.push({ change: change.id, type: change.type, life, verdict, isOwed: true });
  }

  const wanted = entries.filter(({ life, verdict, isOwed }) => {
    const isChosen = !channel.checks || channel.checks.includes(life.check);
    const isGrave = !verdict || reaches(verdict.severity, channel.minSeverity);
    const labels = verdict?.labels ?? life.labels ?? backlog.lastLabels?.get(life.id);
    const isMatched =
      !channel.match || matches(channel.match, { ...labels, check: life.check, suite: life.suite });
    return isChosen && isMatched && isGrave && !isAcked(life, now) && (isOwed || isCurrent(life, now));
  });
  return [...groupBy(wanted, ({ life }) => life.id).values()].flatMap((story) =>
    noticesOf(story, channel, backlog),
  );
}

/** Each cause is said once, and a resolution only if the finding is still resolved. */
function noticesOf(story: Undelivered[], { reportsResolved }: Channel, { told }: Backlog): Notice[] {
  const { life } = story[0] as Undelivered;
  const idsOf = (entries: Undelivered[]): number[] => entries.map(({ change }) => change);
  const byCause = groupBy(story, ({ type, verdict }) => (type === "resolved" ? undefined : verdict?.cause));
  const resolutions = idsOf(byCause.get(undefined) ?? []);
  byCause.delete(undefined);
  const notices = Array.from(
    byCause.values(),
    (same): Notice => ({ life, verdict: same.at(-1)?.verdict, changes: idsOf(same) }),
  );
  if (life.status !== "resolved") notices[0]?.changes.push(...resolutions);
  else if (resolutions.length > 0 && (notices.length > 0 || (reportsResolved && told.has(life.id)))) {
    notices.push({ life, changes: resolutions });
  }
  return notices;
}
