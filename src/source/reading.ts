import type { Entity } from "../model/columns";
import type { Id } from "../model/id";
import type { Vocabulary } from "../model/statuses";
import type { WallClock } from "../time/zone";
import type { Preset } from "./presets/preset";
import type { Session, View } from "./session";

/** What a run asks of a source. */
export interface Request {
  now: number;
  /** The real time, whatever `now` says. */
  clock: number;
  /** When today began, for the counts of what was seen. */
  today: number;
  /** Each entity and column that a check needs, and from when on. */
  wanted: Map<string, number>;
  /** The rows that open findings are about, which are read however old they are. */
  followed: Partial<Record<Entity, Id[]>>;
}

/** That request, for one entity of an open source. */
export interface Reading<Of extends Entity = Entity> extends Request {
  session: Session;
  entity: Of;
  view: View;
  vocabulary: Vocabulary;
  readError: Preset["readError"];
  /** The zone of times that carry none. */
  zone: WallClock;
  /** Rows from before this are not needed. */
  from: number;
}
