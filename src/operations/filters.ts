import * as v from "valibot";
import { described, readNow, string, text } from "../input/fields";
import { LIMITS } from "../input/limits";
import { labelEntries } from "../model/finding";
import { maskName } from "../secrets/mask";
import { addDays, isDay } from "../time/day";
import type { Zone } from "../time/zone";

/** The fields that narrow a question to one platform, account or phase. They are masked, as stored labels are. */
export const labelFilter = labelEntries(
  v.optional(
    described(
      v.pipe(text(LIMITS.text), v.transform(maskName)),
      "Only findings with this label, in any case.",
    ),
  ),
);

export const asOf = v.optional(
  described(string, "An ISO 8601 time, or a date for its end, in place of the present."),
);

export function readAsOf(given: string | undefined, zone: Zone): number {
  return given && isDay(given) ? zone.startOf(addDays(given, 1)) - 1 : readNow(given, zone);
}
