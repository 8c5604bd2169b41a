import { messageOf, SuperviseError } from "../common/errors";
import { progress } from "../common/progress";
import type { Data } from "../model/check";
import type { Entity } from "../model/rows";
import { STATUSES } from "../model/statuses";
import { allColumns, COLUMNS, ENTITIES } from "../source/entities";
import { availableData, openView, type SourceSpec, type Views, zoneOf } from "../source/mapping";
import { type Connection, type Raw, scan } from "../source/sqlite/connection";
import { readTime } from "../source/values";
import { countRows, type View } from "../source/view";
import { foldName } from "../text/unicode";
import { UTC, type Zone } from "../time/zone";
import { missingIndexes } from "./indexes";

export interface TimeSurvey {
  column: string;
  newest: number | undefined;
  unreadable: number;
  /** Whether any is text with no zone of its own. */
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
export function surveySource(db: Connection, spec: SourceSpec): Survey {
  const views: Views = {};
  const entities = ENTITIES.map((entity): Survey["entities"][number] => {
    try {
      const view = openView(db, entity, spec);
      views[entity] = view;
      return [entity, view ? surveyEntity(db, entity, view, zoneOf(spec)) : false];
    } catch (error) {
      if (error instanceof SuperviseError) return [entity, messageOf(error)];
      throw error;
    }
  });
  const indexes = ENTITIES.flatMap((entity) => missingIndexes(db, entity, views[entity]));
  return { entities, available: availableData(views), indexes: [...new Set(indexes)] };
}

function surveyEntity(db: Connection, entity: Entity, view: View, zone: Zone): EntitySurvey {
  const times = allColumns(entity).filter((column) => column.endsWith("_at") && view.columns.has(column));
  return {
    rows: countRows(db, view),
    unmapped: COLUMNS[entity].mayHave.filter((column) => !view.columns.has(column)),
    statuses: entity === "engagements" ? [] : surveyStatuses(db, view, STATUSES[entity]),
    times: times.map((column) => surveyTime(db, view, column, zone)),
  };
}

function surveyStatuses(
  db: Connection,
  view: View,
  meanings: ReadonlyMap<string, string>,
): EntitySurvey["statuses"] {
  const counts = new Map<string, number>();
  scan(
    db,
    { columns: ["status", "total"], from: `(SELECT status, count(*) AS total FROM ${view.name} GROUP BY 1)` },
    (raw, total) => {
      // A column that was mistaken for the status may hold anything.
      const value = foldName(String(raw ?? "")) || "NULL";
      const word = /^[^\d!-,./:-@[-^{-~]{1,24}$|^-?\d{1,3}$/.test(value) ? value : "other text";
      counts.set(word, (counts.get(word) ?? 0) + Number(total));
    },
  );
  return Array.from(counts, ([word, rows]) => ({ word, rows, meaning: meanings.get(word) })).sort(
    (a, b) => b.rows - a.rows,
  );
}

function surveyTime(db: Connection, view: View, column: string, zone: Zone): TimeSurvey {
  const survey: TimeSurvey = { column, newest: undefined, unreadable: 0, zoneless: false };
  let rows = 0;
  scan(db, { columns: [column], from: view.name }, (raw: Raw) => {
    progress(`reading ${column}`, ++rows);
    const time = readTime(raw, zone);
    if (time === undefined) survey.unreadable++;
    if (typeof time !== "number") return;
    survey.newest = Math.max(time, survey.newest ?? time);
    // Only text that ends in its time of day takes a second zone.
    survey.zoneless ||= typeof raw === "string" && readTime(`${raw.trim()}Z`, UTC) !== undefined;
  });
  return survey;
}
