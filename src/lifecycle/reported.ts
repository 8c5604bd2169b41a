import { reaches, type Severity } from "../common/severity";
import type { Verdict } from "../model/finding";
import type { ReportedFinding, Resolved } from "../model/results";
import { iso } from "../time/day";
import { isAcked, type Life } from "./life";

/** A finding as callers see it. It is new to the `run` that opened or changed it. */
export function toReported(life: Life, verdict: Verdict, now: number, run?: number): ReportedFinding {
  const { check, target, severity, text, labels, cause, key } = verdict;
  return {
    check,
    target,
    severity,
    state: life.changedBy === run && life.status !== "resolved" ? "new" : "ongoing",
    acked: isAcked(life, now),
    text,
    detail: JSON.parse(verdict.detail),
    labels: { ...labels },
    cause,
    key,
    first_seen: iso(life.openedAt),
  };
}

export function toResolved({ check, target, why }: Life): Resolved {
  return { check, target, why: why ?? "mended" };
}

/** Whether they make the exit status 1. */
export function failsOn(findings: ReportedFinding[], threshold: Severity | "never"): boolean {
  return findings.some(({ acked, severity }) => !acked && reaches(severity, threshold));
}
