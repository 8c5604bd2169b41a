import type { Verdict } from "../model/finding";
import { type ChangeType, type Life, type StandingAck, underStandingAcks } from "./life";
import { type Knowledge, type Moment, step } from "./step";

/** The lives that a run may touch, and the ids that new rows will get. */
export interface History {
  lives: Life[];
  standing: StandingAck[];
  nextFinding: number;
  nextChange: number;
}

export interface Change {
  id: number;
  type: ChangeType;
  /** False for an old event that was dug up, which no channel is owed. */
  isNews: boolean;
}

/** What one run did to one finding. */
export interface Transition {
  before: Life | undefined;
  life: Life;
  /** Where the run found it. */
  verdict?: Verdict;
  change?: Change;
}

export interface Findings {
  verdicts: Verdict[];
  isNews(verdict: Verdict): boolean;
  explainAbsence(life: Life): Knowledge;
}

/** Steps each finding that was found, in their order, and then each other one. */
export function advance(history: History, findings: Findings, moment: Moment): Transition[] {
  let { nextFinding, nextChange } = history;
  const transit = (before: Life | undefined, knowledge: Knowledge): Transition => {
    const { life: stepped, change: type } = step(before ?? nextFinding++, knowledge, moment);
    const found = knowledge.is === "found" ? knowledge : undefined;
    const life = found && type ? underStandingAcks(stepped, history.standing, moment.now) : stepped;
    const change = type && { id: nextChange++, type, isNews: found?.isNews ?? true };
    return { before, life, verdict: found?.verdict, change };
  };

  const lives = new Map(history.lives.map((life) => [life.findingId, life]));
  const transitions = findings.verdicts.map((verdict) => {
    const transition = transit(lives.get(verdict.findingId), {
      is: "found",
      verdict,
      isNews: findings.isNews(verdict),
    });
    // An outside caller may say two things of one finding.
    lives.set(verdict.findingId, transition.life);
    return transition;
  });
  for (const life of history.lives) {
    const wasFound = lives.get(life.findingId) !== life;
    if (!wasFound)
      transitions.push(
        transit(life, life.status === "open" ? findings.explainAbsence(life) : { is: "not judged" }),
      );
  }
  return transitions;
}
