import type { Entity } from "../../model/columns";
import type { OwnWords } from "../../model/statuses";
import type { Engine } from "../session";

/** Tested mappings for a program that many people run. */
export interface Preset {
  /** The engines on which the program runs. */
  engines: Engine[];
  /** The tables by which `init` recognises it, each with the columns that tell it from a namesake. */
  tables: Record<string, string[]>;
  /** An entity that is left out is false. */
  mappings(engine: Engine): Partial<Record<Entity, string>>;
  statuses?: Partial<Record<Entity, OwnWords>>;
  /** Checks that are off unless the config names them, because they would raise false alarms here. */
  checksOff?: string[];
  /** Turns what the column `error` holds into what a person should read. */
  readError?(saved: string): string | null;
}
