import fc from "fast-check";
import { expect, test } from "vitest";
import { addAction, emptyLane, Lane } from "../../src/model/lane";

const time = fc.integer({ min: 0, max: 400 });
// Long enough to fill several pages, with many ties.
const drawn = fc.array(fc.record({ at: time, subject: fc.option(fc.constantFrom("p", "q")) }), {
  maxLength: 900,
  size: "max",
});

test("a lane gives any span of its actions in order of time and id, however they came", () => {
  fc.assert(
    fc.property(drawn, fc.boolean(), time, time, (rows, cameInOrder, from, to) => {
      const actions = rows.map((row, id) => ({ id, ...row }));
      const ordered = actions.toSorted((a, b) => a.at - b.at);
      const packed = emptyLane({ entity: "engagement", platform: "threads", account: null, kind: "reply" });
      for (const { id, at, subject } of cameInOrder ? ordered : actions.toReversed())
        addAction(packed, id, at, subject);

      const lane = new Lane(structuredClone(packed));
      const later = ordered.filter(({ at }) => at >= from);
      expect([...lane.actionsFrom(from)]).toEqual(later);
      expect(lane.timesIn(from, to)).toEqual(later.map(({ at }) => at).filter((at) => at <= to));
      expect(lane.countIn(from, to)).toBe(later.filter(({ at }) => at <= to).length);
    }),
  );
});
