import { loadBacklog } from "../ledger/deliveries";
import { loadHistory } from "../ledger/findings";
import { rename, toVerdicts } from "../ledger/keys";
import type { Ledger } from "../ledger/ledger";
import type { Stepped } from "../ledger/record";
import { loadRun, loadTimeline } from "../ledger/runs";
import { type Coverage, explainAbsence } from "../lifecycle/absence";
import { advance } from "../lifecycle/advance";
import { doubtsClock, type Timeline } from "../lifecycle/clock";
import { type Channel, dueOn, type Notice } from "../lifecycle/due";
import { identify } from "../lifecycle/identity";
import { dataOf } from "../model/check";
import type { Labels, Verdict } from "../model/finding";
import { rowOf } from "../model/rows";
import { maskJson, maskName } from "../secrets/mask";
import { readId } from "../source/values";
import { WEEK } from "../time/duration";
import type { Judgement } from "./judge";
import { hasWork } from "./needs";
import type { Plan } from "./plan";
import type { Evidence } from "./read";
import type { Recollection } from "./recall";

/** A run, up to where it meets the ledger. */
export interface Trial {
  plan: Plan;
  recollection: Recollection;
  evidence: Evidence;
  judgement: Judgement;
}

export interface Assessment extends Stepped {
  timeline: Timeline;
  /** Dated by --now before the suite's latest run. It sends nothing. */
  isBackdated: boolean;
  due: Map<Channel, Notice[]>;
}

/** Load and step. It writes nothing, so a dry run says just what a recorded one would. */
export function assess(ledger: Ledger, trial: Trial, channels: Channel[]): Assessment {
  const { plan, recollection, judgement } = trial;
  const { name, now } = plan;
  const stored = loadRun(ledger, name);
  const timeline = loadTimeline(ledger, name.suite, { id: stored.id, now, outside: false }, Date.now());
  // A run on the real clock that a concurrent one overtook still sends, or a manual run could silence cron.
  const isBackdated = timeline.isOvertaken && plan.options.now !== undefined;

  const keyed = toVerdicts(name, judgement.found);
  const history = loadHistory(ledger, name.suite, stored.id, keyed);
  const coverage = coverageOf(trial, timeline);
  const isNews = ({ check, at = now }: Verdict): boolean =>
    at > Math.max(now, timeline.lastRun ?? now) - WEEK ||
    (!isBackdated && at >= (recollection.windows.get(check)?.from ?? now));
  const stepped = advance(
    history,
    {
      verdicts: identify(keyed, history.lives, rename),
      isNews,
      explainAbsence: (life) => explainAbsence(life, coverage),
    },
    { suite: name.suite, run: stored.id, now, day: name.day, ...timeline },
  );
  // An event is reported on one day, unless --since asks for it.
  const transitions = stepped.filter(
    ({ verdict, life }) =>
      verdict?.kind !== "event" || life.firstDay === name.day || plan.since !== undefined,
  );

  const resolving = transitions.flatMap(({ life, change }) => (change?.type === "resolved" ? life.id : []));
  const dueFor = (channel: Channel): Notice[] =>
    dueOn(channel, loadBacklog(ledger, channel, name.suite, now, resolving), transitions, now);
  return {
    name,
    stored,
    now,
    outside: false,
    isOvertaken: timeline.isOvertaken,
    checks: [...judgement.completed.keys()],
    verdicts: transitions.flatMap(({ verdict }) => verdict ?? []),
    transitions,
    dayOf: (instant) => plan.zone.dayOf(instant),
    timeline,
    isBackdated,
    due: new Map(isBackdated ? [] : channels.map((channel) => [channel, dueFor(channel)])),
  };
}

function coverageOf({ plan, evidence, judgement }: Trial, timeline: Timeline): Coverage {
  // Only --adopt accepts that a check has lost its data for good.
  const givenUp = plan.options.adopt ? judgement.skipped.map(({ check }) => check) : [];
  const expected = [...plan.enabled, ...plan.checks].filter(hasWork).map(({ check }) => check.name);
  return {
    now: plan.now,
    completed: new Map(
      plan.checks
        .filter(({ check }) => judgement.completed.has(check.name))
        .map((planned) => [planned.check.name, { ...planned.check, reads: dataOf(planned, plan.enabled) }]),
    ),
    expected: new Set(expected.filter((name) => !givenUp.includes(name))),
    doubted: new Set(judgement.found.flatMap(({ doubts }) => doubts ?? [])),
    doubtsClock: doubtsClock(timeline),
    fateOf(target) {
      const row = rowOf(target);
      const fate = row && evidence.fates[row.entity]?.get(readId(row.id) ?? row.id);
      // A finding's labels are masked, and would otherwise pass for another row's.
      return typeof fate === "object" ? { ...fate, labels: maskJson(fate.labels, maskName) as Labels } : fate;
    },
  };
}
