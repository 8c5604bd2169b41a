import { expect, test } from "vitest";
import { hasScript } from "../support/processes";
import { receiver } from "../support/receiver";
import { ran } from "../support/tester";
import { at, workspace } from "../support/workspace";

const failure = (time) => ran(time, null, { status: "failed" });

test("what a webhook could not take for weeks is sent when it is back, and what was mended as both", async () => {
  const hook = await receiver();
  const w = workspace({ config: hook.config, runs: [failure("1 09:00")], posts: [{}] });
  hook.status = 400;
  await w.run("1 12:00");
  w.sql("DELETE FROM posts");
  expect((await w.run("10 12:00")).exit_status).toBe(2);
  hook.status = 200;
  for (const time of ["12:00", "17:00"]) await w.run(time);
  expect(hook.accepted).toMatchObject([
    { findings: [{ target: "post/1" }, { target: "run/1" }], resolved: [{ target: "post/1", why: "gone" }] },
  ]);
});

test("a state that was mended and has returned is not sent as resolved", async () => {
  const hook = await receiver();
  const w = workspace({ config: hook.config, posts: [{}] });
  hook.status = 400;
  for (const [time, status] of [
    ["09:00", "failed"],
    ["10:00", "draft"],
    ["11:00", "failed"],
    ["12:00", "failed"],
  ]) {
    if (time === "11:00") hook.status = 200;
    w.sql(`UPDATE posts SET status = '${status}'`);
    await w.run(time);
  }
  expect(hook.accepted).toMatchObject([{ findings: [{ target: "post/1" }], resolved: [] }]);
});

test("a new channel starts with the open states and the last seven days", async () => {
  const hook = await receiver();
  const w = workspace({ runs: [failure("1 09:00"), failure("15 09:00")], posts: [{}, {}] });
  for (const time of ["1 12:00", "15 12:00"]) await w.run(time);
  w.sql("DELETE FROM posts WHERE id = 2");
  w.configure(hook.config);
  await w.run();
  expect(hook.accepted).toMatchObject([
    { findings: [{ target: "post/1" }, { target: "run/2" }], resolved: [] },
  ]);
});

test("a lower min_severity brings what is still current", async () => {
  const hook = await receiver();
  const w = workspace({
    config: `${hook.config}min_severity = "error"\n[checks.failed-post]\nseverity = "note"`,
    posts: [{}],
  });
  await w.run("1 12:00");
  w.configure(hook.config);
  await w.run();
  expect(hook.delivered()).toEqual(["post/1"]);
});

const looks = {
  "the library": (w) => w.run("1 23:00"),
  "the library with only_new": (w) => w.run("1 23:00", { only_new: true }),
  ...(hasScript && {
    "a terminal": (w) => w.shell(`script -qec '"$NODE" "$BIN" --now ${at("1 23:00")}' /dev/null < /dev/null`),
  }),
};

test.each(
  Object.keys(looks).flatMap((name) => [
    [name, []],
    [name, ["--only-new"]],
  ]),
)(
  "an event that only %s has shown is in the next log of supervise %j, and in no later one",
  async (name, args) => {
    const w = workspace({ runs: [failure("1 20:00")] });
    await looks[name](w);
    expect(w.cli(["--now", at("2 12:00"), "--check", "pacing"]).stdout).toContain("findings=0");
    expect(w.cli(["--now", at("12:00"), ...args])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^[^\n]* error failed-run run\/1 [^\n]*\n[^\n]* summary /),
    });
    expect(w.cli(["--now", at("17:00")])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("findings=0"),
    });
  },
);

test("history that --since dug up is owed to no log", async () => {
  const w = workspace({ runs: [failure("1 20:00")] });
  await w.run("09:00", { since: "all" });
  expect(w.cli(["--now", at("12:00")]).status).toBe(0);
});
