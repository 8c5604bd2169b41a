import { history, saying, testCheck } from "../support/tester";

/** Runs at these hours of each day up to today, of these lengths in seconds. */
const taking = (seconds, row = {}, hours = [9]) =>
  history(() => hours)
    .slice(-seconds.length)
    .map((started_at, index) => ({
      started_at,
      finished_at: new Date(Date.parse(started_at) + 1000 * seconds[index]).toISOString(),
      ...row,
    }));
const usual = [90, 95, 100, 80, 120, 95, 95, 90];

testCheck("odd-duration", {
  passes: {
    "two short runs": { runs: taking([...usual, 1, 1]) },
    "runs that are only half as long": { runs: taking([...usual, 40, 40, 40]) },
    "short runs such as there have been before": { runs: taking([2, ...usual, 1, 1, 1]) },
    "a difference of a few seconds": { runs: taking([...usual.map(() => 0.2), 3, 3, 3]) },
    "too little history": { runs: taking([95, 95, 1, 1, 1]) },
    "a new phase's first idle days": { runs: taking([95, 95, 95, 95, 95, 1, 1, 1], {}, [3, 9]) },
    "runs that failed": { runs: taking([...usual, 1, 1, 1], { status: "failed" }) },
  },
  finds: {
    "three that end at once": {
      runs: taking([...usual, 1, 2, 1]),
      want: [{ target: "phase/publish", text: "publish: its last three runs took 1s, 2s, 1s; usually 95s" }],
    },
    "a week of long ones": {
      runs: taking([...usual, ...Array(7).fill(900)]),
      want: [{ text: saying("15m") }],
    },
  },
});
