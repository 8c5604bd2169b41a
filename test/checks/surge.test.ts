import { actsAt, history, ran, runsAt, saying, testCheck } from "../support/tester";

const times = (count) => Array.from({ length: count }, (_, n) => 1 + n / 20);
const usually = (usual, lately, from = 39) => history((day) => times(day < from ? usual : lately));
const daily = '[checks.missed-run]\nphases = { publish = "0 9 * * *" }';

testCheck("surge", {
  passes: {
    "just under three times the usual": { engagements: actsAt(usually(20, 59)) },
    "many times a small number": { runs: runsAt(usually(1, 20)) },
    "a weekly batch": { engagements: actsAt(history((day) => times(day % 7 === 4 ? 100 : 2))) },
    "a new account's first days": {
      engagements: actsAt(history((day) => times(day < 35 ? 0 : 3 ** (day - 35)))),
    },
    "a run and its retry": { settings: daily, runs: [ran("09:00"), ran("09:05")] },
    "a run for each account": {
      settings: daily,
      runs: [..."abc"].map((account) => ran("09:00", null, { account })),
    },
    "slots closer than their grace": {
      settings: '[checks.missed-run]\nphases = { publish = "*/5 * * * *" }',
      runs: ["09:00", "09:05", "09:10", "09:15"].map((time) => ran(time)),
    },
  },
  finds: {
    "three times the usual": {
      engagements: actsAt(usually(20, 60)),
      want: [
        {
          target: "lane/linkedin/acme/comment",
          text: "linkedin/acme: 60 × comment in the last 24h; its busiest usual day has 20",
        },
      ],
    },
    "one that is in its fourth day": {
      runs: runsAt(usually(1, 50, 36)),
      want: [{ target: "phase/publish", detail: { usual: 1 } }],
    },
    "three runs for one slot, with no history": {
      settings: daily,
      runs: ["09:00:10", "09:00:20", "09:00:50"].map((time) => ran(time)),
      want: [{ target: "phase/publish", text: saying("3 runs for the slot at 2026-09-18 09:00") }],
    },
  },
});
