import { SuperviseError } from "../common/errors";
import { progress } from "../common/progress";
import type { Data } from "../model/check";
import type { Entity } from "../model/columns";
import { columnNames, ENTITIES } from "../model/columns";
import type { Vocabulary } from "../model/statuses";
import { vocabularyOf } from "../model/statuses";
import {
  availableData,
  blamingMapping,
  openView,
  type SourceSpec,
  type Views,
  zoneOf,
} from "../source/mapping";
import type { Raw, Session, View } from "../source/session";
import { readText, readTime } from "../source/values";
import { foldName } from "../text/unicode";
import { UTC, type Zone } from "../time/zone";
import { isPlainWord } from "./evidence";
import { missingIndexes } from "./indexes";

export interface TimeSurvey {
  column: string;
  newest: number | undefined;
  unreadable: number;
  /** Whether any has no zone of its own. */
  zoneless: boolean;
}

export interface EntitySurvey {
  rows: number;
  unmapped: string[];
  statuses: { word: string; rows: number; meaning: string | undefined }[];
  times: TimeSurvey[];
}

export interface Survey {
  /** A survey, false for an entity that is turned off, or why it cannot be read. */
  entities: [Entity, EntitySurvey | false | string][];
  available: Set<Data>;
  indexes: string[];
}

/** What the mappings make of the source, in sums and extremes. No row is sampled: tables hold tokens. */
export async function surveySource(session: Session, spec: SourceSpec): Promise<Survey> {
  const views: Views = {};
  const entities: Survey["entities"] = [];
  for (const entity of ENTITIES) {
    try {
      const view = await openView(session, entity, spec);
      views[entity] = view;
      const survey =
        view && (await blamingMapping(entity, spec, () => surveyEntity(session, entity, view, spec)));
      entities.push([entity, survey ?? false]);
    } catch (error) {
      if (!(error instanceof SuperviseError)) throw error;
      entities.push([entity, error.message]);
    }
  }
  const tables = await session.catalogue();
  const indexes: string[] = [];
  for (const [entity, view] of Object.entries(views) as [Entity, View | undefined][]) {
    if (view) indexes.push(...(await missingIndexes(session, tables, entity, view)));
  }
  return { entities, available: availableData(views), indexes: [...new Set(indexes)] };
}

async function surveyEntity(
  session: Session,
  entity: Entity,
  view: View,
  spec: SourceSpec,
): Promise<EntitySurvey> {
  const times: TimeSurvey[] = [];
  for (const column of columnNames(entity, ({ type }) => type === "time" || type === "past")) {
    if (view.columns.has(column)) times.push(await surveyTime(session, view, column, zoneOf(spec)));
  }
  return {
    rows: await session.count(view),
    unmapped: columnNames(entity).filter((column) => !view.columns.has(column)),
    statuses: view.columns.has("status")
      ? await surveyStatuses(session, view, vocabularyOf(entity, spec.statuses[entity]))
      : [],
    times,
  };
}

async function surveyStatuses(
  session: Session,
  view: View,
  meanings: Vocabulary,
): Promise<EntitySurvey["statuses"]> {
  const counts = new Map<string, number>();
  await session.scan({ view, columns: ["status"], counted: true }, (raw, total) => {
    const value = foldName(readText(raw) ?? "") || "NULL";
    const word = isPlainWord(value) ? value : "other text";
    counts.set(word, (counts.get(word) ?? 0) + Number(total));
  });
  return Array.from(counts, ([word, rows]) => ({ word, rows, meaning: meanings.get(word) })).sort(
    (a, b) => b.rows - a.rows,
  );
}

async function surveyTime(session: Session, view: View, column: string, zone: Zone): Promise<TimeSurvey> {
  const survey: TimeSurvey = { column, newest: undefined, unreadable: 0, zoneless: false };
  let rows = 0;
  await session.scan({ view, columns: [column] }, (raw: Raw) => {
    progress(`reading ${column}`, ++rows);
    const time = readTime(raw, zone);
    if (time === undefined) survey.unreadable++;
    if (typeof time !== "number") return;
    survey.newest = Math.max(time, survey.newest ?? time);
    if (view.zoneless?.has(column)) survey.zoneless = true;
    // Only text that ends in its time of day takes a second zone.
    survey.zoneless ||= typeof raw === "string" && readTime(`${raw.trim()}Z`, UTC) !== undefined;
  });
  return survey;
}
