import { defineCheck } from "../src/model/check";
import type { Fault } from "../src/model/rows";
import { excerpt, plural, thousands } from "../src/text/display";

const REMEDIES: Record<Fault, string> = {
  missing: "is missing; fill it in, or leave such rows out in the mapping",
  time: "is not a time that can be read; write ISO 8601 or epoch time, or convert it in the mapping",
  ahead: "is ahead of the clock; check source.timezone and the writer's clock",
  status: "is not a known status",
  count: "is not a count; write a whole number or NULL",
  id: "is not text or an integer; convert it in the mapping, as with hex(id)",
  repeated: "is the id of another row too; make the mapping give each row its own id",
};

export const badRow = defineCheck({
  name: "bad-row",
  kind: "transient",
  severity: "error",
  needs: [],
  guardsOthers: true,

  *find({ badColumns }) {
    for (const { entity, column, count, words, last } of badColumns) {
      const value = last.value === null ? "the value" : `"${excerpt(last.value, 60, String(last.id))}"`;
      const unknown = Array.from(words, ([word, rows]) => `"${excerpt(word, 40)}" ${thousands(rows)}`).sort();
      const listing =
        words.size > 0
          ? `; say under [source.statuses.${entity}] what these mean: ${unknown.join(", ")}`
          : "";
      yield {
        target: `${entity}.${column}/${last.id ?? "-"}`,
        text: `${entity}.${column} is bad in ${plural(count, "row")}; in the last, ${value} ${REMEDIES[last.fault]}${listing}`,
        extent: count,
        reason: `${entity}.${column} is bad`,
        detail: { count, fault: last.fault },
      };
    }
  },
});
