import { addDays, type Day, earlierDay, laterDay } from "../time/day";
import type { Zone } from "../time/zone";

/** What is remembered of one check from run to run. */
export interface CheckState {
  firstDay: Day | null;
  completedAt: number | null;
  /** A fingerprint of the settings with which it last ran. */
  settings: string | null;
  /** When those settings began to apply, if there were others before. */
  settingsFrom: number | null;
  memory: unknown;
}

export const NEVER_RUN: CheckState = {
  firstDay: null,
  completedAt: null,
  settings: null,
  settingsFrom: null,
  memory: null,
};

export interface Window {
  /** The day on which it opens, whatever the settings. */
  day: Day;
  /** When it opens. */
  from: number;
  settings: string;
  settingsFrom: number | null;
}

export interface Occasion {
  day: Day;
  zone: Zone;
  clock: number;
  lastRun: number | undefined;
}

/**
 * A window opens seven days before the day on which its check last completed, but not before the day before
 * its first run, and not before its settings applied. A retry looks as far back as its `earlier` attempt did.
 */
export function openWindow(
  state: CheckState | undefined,
  settings: string,
  occasion: Occasion,
  earlier?: Day,
): Window {
  const { day: today, zone, clock, lastRun } = occasion;
  const stored = state?.completedAt ?? undefined;
  // A time that has not come yet was read off a wrong clock.
  const completed = stored !== undefined && stored > clock ? lastRun : stored;
  const floor = addDays(earlierDay(state?.firstDay ?? today, today), -1);
  const weekBack = completed === undefined ? floor : addDays(earlierDay(zone.dayOf(completed), today), -7);
  const usual = laterDay(weekBack, floor);
  const day = earlierDay(usual, earlier ?? usual);

  const hasChanged = (state?.settings ?? settings) !== settings && completed !== undefined;
  const settingsFrom = hasChanged ? completed + 1 : (state?.settingsFrom ?? null);
  return { day, from: Math.max(zone.startOf(day), settingsFrom ?? 0), settings, settingsFrom };
}

/** A check that failed has still begun, so that its window waits for it. `completedAt` is undefined then. */
export function moveWindow(
  state: CheckState,
  window: Window,
  today: Day,
  completedAt: number | undefined,
): CheckState {
  return {
    ...state,
    firstDay: earlierDay(state.firstDay ?? today, today),
    completedAt: completedAt ?? state.completedAt,
    settings: window.settings,
    settingsFrom: window.settingsFrom,
  };
}
