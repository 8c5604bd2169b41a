import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { receiver } from "../support/receiver";
import { DAY, workspace } from "../support/workspace";

const [FIRST, SECOND] = ["q7Zx9Lm2Vb8Nc4Rt6Yp1Kd3Hs5", "w3Jd8Fk1Xs6Gh0Bn5Mv9Cz2Lp7"];
const url = (token) => `https://api.example/me?access_token=${token}`;

test("no token reaches the log, the ledger, the page or a receiver, and no two findings become one", async () => {
  const hook = await receiver();
  const w = workspace({
    config: `${hook.config}[custom.links]\nsql = "SELECT caption AS target, error AS text FROM posts"`,
    posts: [FIRST, SECOND].map((token) => ({ caption: url(token), error: `190: ${token} has expired` })),
  });
  const findings = [FIRST, SECOND].map((token) => ({
    target: url(token),
    text: "dead",
    detail: { sent: token },
  }));
  const input = JSON.stringify({ suite: "outside", run_id: "r", day: DAY, findings });
  const outputs = [
    w.cli(["record-checks"], { input }),
    ...[FIRST, SECOND].map((token) => w.cli(["once", url(token), "--", "sh", "-c", "echo ran; exit 3"])),
    await w.start(["--format", "json"]).done,
    w.cli(["ack", url(FIRST), "--reason", `see ${url(FIRST)}`]),
    w.cli(["list-checks", "--format", "json"]),
    w.cli(["trend", "--format", "html"]),
  ];
  const everything = JSON.stringify([
    outputs,
    hook.accepted,
    readFileSync(w.path("app.checks.db"), "latin1"),
  ]);
  for (const token of [FIRST, SECOND]) expect(everything).not.toContain(token.slice(0, 10));
  expect(everything).toContain("190: [masked] has expired");
  expect(outputs.map(({ status }) => status)).toEqual([0, 3, 3, 1, 0, 0, 0]);
  for (const check of ["outside", "links", "failed-post", "unsettled-effect"])
    expect(new Set(w.rows({ check }).map(({ target }) => target)).size).toBe(2);
  expect(w.rows({ target: url(FIRST) })).toHaveLength(2);
});

test("a masked key is settled by its own name or by the printed one", async () => {
  const w = workspace();
  for (const token of [FIRST, SECOND]) w.cli(["once", url(token), "--", "false"]);
  w.cli(["once", url(FIRST), "--settle", "done"]);
  const [{ target }] = (await w.run()).findings;
  expect(w.cli(["once", target.replace("effect/default/", ""), "--settle", "done"]).status).toBe(0);
  expect(w.cli(["once", url(SECOND), "--", "false"]).stderr).toContain("duplicate");
});
