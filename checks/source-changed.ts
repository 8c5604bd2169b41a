import { type Data, dataOf, defineCheck, entityOf } from "../src/model/check";
import { ENTITIES } from "../src/model/columns";
import { PLENTY_OF_ROWS, type Rows } from "../src/model/rows";
import { DAY } from "../src/time/duration";

const REMEDY = "if that is meant, run once with --adopt";

/** The source as it was when it last looked sound. */
interface Baseline {
  census: Rows["census"];
  data: Data[];
}

export const sourceChanged = defineCheck({
  name: "source-changed",
  kind: "state",
  severity: "error",
  needs: [],
  guardsOthers: true,
  firstMemory: { census: {}, data: [] } as Baseline,

  *find({ census }, { zone, now, available, checks, memory }) {
    const next: Baseline = { census: { ...census }, data: [] };
    for (const entity of ENTITIES) {
      const [was, is] = [memory.census[entity], census[entity]];
      if (!was || !is) continue;
      const emptied = was.rows >= PLENTY_OF_ROWS && is.rows === 0;
      // A time later than now was seen on a wrong clock.
      const rewound =
        entity !== "posts" && is.newest && was.newest && was.newest <= now && is.newest < was.newest - DAY;
      if (!emptied && !rewound) continue;
      next.census[entity] = was;
      const change = emptied
        ? `${entity} had ${PLENTY_OF_ROWS} rows or more, and has none`
        : `the newest of the ${entity} is from ${zone.format(Number(is.newest))}, but one from ${zone.format(Number(was.newest))} was seen before`;
      yield {
        target: `source/${entity}`,
        doubts: entity,
        text: `${change}; check the database and its mapping, and ${REMEDY}`,
      };
    }
    for (const planned of checks) {
      const { name } = planned.check;
      const ours = dataOf(planned, checks).filter((data) => data !== "ledger");
      const lost = ours.filter((data) => memory.data.includes(data) && !available.has(data));
      next.data.push(...ours.filter((data) => available.has(data)), ...lost);
      if (lost.length === 0) continue;
      yield {
        target: `source/check/${name}`,
        doubts: entityOf(lost[0] as Data),
        reason: `the source has lost ${lost[0]}`,
        text: `${name} can no longer read ${lost.join(", ")}; map it again, or ${REMEDY}`,
      };
    }
    return { ...next, data: [...new Set(next.data)] };
  },
});
