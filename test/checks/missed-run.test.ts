import { ran, saying, testCheck } from "../support/tester";
import { at } from "../support/workspace";

const publish = 'phases = { publish = "15 11 * * *" }';
const yesterday = ran("17 11:15");
const newYork = (cron, now, starts) => ({
  timezone: "America/New_York",
  settings: `phases = { publish = "${cron}" }`,
  now,
  runs: starts.map((started_at) => ({ started_at })),
});

testCheck("missed-run", {
  passes: {
    "a phase that has never run": { settings: publish },
    "slots whose runs were pruned after they were checked": {
      settings: publish,
      runs: [ran("16 11:15", null, { status: "failed" }), yesterday, ran("11:15")],
      async prepare(w) {
        await w.run("11:50");
        w.sql("DELETE FROM runs WHERE id = 2");
      },
    },
    "starts at both edges of the slot": { settings: publish, runs: [ran("17 11:10"), ran("11:45")] },
    "a slot whose grace is not over": { settings: publish, now: at("11:44"), runs: [yesterday] },
    "runs that failed or were skipped, in any case": {
      settings: publish,
      runs: [
        ran("17 11:15", null, { status: "failed" }),
        ran("11:15", null, { status: "skipped", phase: "Publish " }),
      ],
    },
    "noon on both sides of the autumn change": newYork("0 12 * * *", "2026-11-01T17:00", [
      "2026-10-31T16:00Z",
      "2026-11-01T17:00Z",
    ]),
    "a slot that spring skips": newYork("30 2 * * *", "2026-03-08T12:00", ["2026-03-07T07:30Z"]),
    "a repeated slot met the first time": newYork("30 1 * * *", "2026-11-01T12:00", [
      "2026-10-31T05:30Z",
      "2026-11-01T05:30Z",
    ]),
    "a repeated slot met the second time": newYork("30 1 * * *", "2026-11-01T12:00", [
      "2026-10-31T05:30Z",
      "2026-11-01T06:30Z",
    ]),
    "a repeated slot between its two times": newYork("30 1 * * *", "2026-11-01T06:15Z", [
      "2026-10-31T05:30Z",
    ]),
    "an odd day that is no weekday, as cron reads */2": {
      settings: 'phases = { publish = "0 11 */2 * 1-5" }',
      now: at("19 12:00"),
    },
    "the slots just before a frequent phase first ran": {
      settings: 'phases = { publish = "*/10 * * * *" }',
      runs: [ran("11:40"), ran("11:50"), ran("12:00")],
    },
    "the time before a phase first ran": {
      settings: publish,
      since: "all",
      runs: [ran("1 09:00", null, { phase: "other" }), yesterday, ran("11:15")],
    },
  },
  finds: {
    "a slot between two that are closer than the grace": {
      settings: 'phases = { publish = "0,15,30 9 18 * *" }',
      runs: [ran("09:00:05"), ran("09:29:58")],
      want: [`phase/publish/${at("09:15")}`],
    },
    "a scheduler that keeps another zone": {
      settings: publish,
      runs: [yesterday, ran("07:15")],
      want: [{ text: saying("one came 4h earlier") }],
    },
    "a slot after one at which two accounts ran, with no talk of a near run": {
      settings: 'phases = { publish = "0 9,10 18 * *" }',
      runs: ["fern", "moss"].map((account) => ran("09:00", null, { account })),
      want: [{ text: "publish: no run started for the slot at 2026-09-18 10:00; the grace is 30m" }],
    },
    "a phase that last ran long ago": {
      settings: publish,
      runs: [{ started_at: "2020-01-01T00:00Z" }],
      want: [{}, {}],
    },
    "11:15, but not yet 18:30": {
      settings: 'phases = { publish = "15 11 * * *", engage = "30 18 * * *" }',
      runs: [yesterday, ran("17 18:30", null, { phase: "engage" })],
      want: [
        {
          target: "phase/publish/2026-09-18T11:15:00.000Z",
          text: "publish: no run started for the slot at 2026-09-18 11:15; the grace is 30m",
        },
      ],
    },
    "starts just outside the slot": {
      settings: publish,
      runs: [ran("17 11:09:59"), ran("11:45:01")],
      want: [`phase/publish/${at("17 11:15")}`, `phase/publish/${at("11:15")}`],
    },
    "one finding for each streak of a day": {
      settings: 'phases = { publish = "0 * * * *" }',
      since: at("00:00"),
      runs: [ran("17 23:00"), ran("03:00")],
      want: [
        { target: `phase/publish/${at("00:00")}`, detail: { slots: 3 } },
        { target: `phase/publish/${at("04:00")}`, detail: { slots: 8 } },
      ],
    },
    "a repeated slot that was missed, once": {
      ...newYork("30 1 * * *", "2026-11-01T12:00", ["2026-10-31T05:30Z"]),
      want: [{ target: "phase/publish/2026-11-01T05:30:00.000Z", detail: { slots: 1 } }],
    },
  },
});
