import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { beginEffect } from "../../src/index";
import { processTable } from "../../src/process/table";
import { hasScript, isAlive, until } from "../support/processes";
import { BIN, watch, workspace } from "../support/workspace";

/** Logs each signal, and takes half a second to stop. */
const WORK = `const fs = require("fs");
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {
  fs.appendFileSync("log", signal + "\\n");
  setTimeout(() => process.exit(), 500);
});
fs.writeFileSync("pid.new", String(process.pid)); fs.renameSync("pid.new", "pid");
setInterval(() => fs.existsSync("finish") && process.exit(), 20);`;

/** Starts a shell line in a process group of its own, and waits until the work is up. */
async function working(line) {
  const w = workspace();
  w.write("work.js", WORK);
  const env = { ...process.env, NODE: process.execPath, BIN, SHELL: "/bin/sh" };
  const started = watch(spawn("/bin/sh", ["-c", line], { cwd: w.dir, env, detached: true }));
  await until(() => existsSync(w.path("pid")));
  return {
    ...started,
    w,
    pid: Number(readFileSync(w.path("pid"), "utf8")),
    log: () => (existsSync(w.path("log")) ? readFileSync(w.path("log"), "utf8") : ""),
    decision: () => beginEffect({ key: "k" }, w.where).decision,
  };
}

const once = (script) => `exec "$NODE" "$BIN" once k -- sh -c '${script}'`;
const WRAPPED = '"$NODE" work.js; true';

test.each([
  ["under a wrapper", WRAPPED],
  ["inside a second `once`", '"$NODE" "$BIN" once inner -- "$NODE" work.js'],
  ["with no environment", 'env -i "$NODE" work.js; true'],
  ["whose parent has gone, in a session of its own", '(setsid "$NODE" work.js &); sleep 100'],
])("a stop reaches work %s once, and is waited for", async (_name, script) => {
  const { child, pid, log, decision } = await working(once(script));
  child.kill("SIGTERM");
  await new Promise((resolve) => child.on("exit", resolve));
  expect([isAlive(pid), log(), decision()]).toEqual([false, "SIGTERM\n", "indeterminate"]);
});

test("a stop that is sent to once and to its group, as timeout does, arrives once", async () => {
  const { child, done, log } = await working(once(WRAPPED));
  for (const pid of [child.pid, -child.pid]) process.kill(pid, "SIGTERM");
  await done;
  expect(log()).toBe("SIGTERM\n");
});

test("a stop that is sent to once and to its children alone still reaches the work", async () => {
  const { child, done, log } = await working(once(WRAPPED));
  const children = processTable().filter(({ parent }) => parent === child.pid);
  for (const { pid } of [...children, child]) process.kill(pid, "SIGTERM");
  await done;
  expect(log()).toBe("SIGTERM\n");
});

test("the work does not outlive a once that is killed", async () => {
  const { child, pid } = await working(once(WRAPPED));
  process.kill(-child.pid, "SIGKILL");
  expect(await until(() => !isAlive(pid))).toBe(true);
});

test("nor a wrapper that is killed", async () => {
  const { w, done, log } = await working(once(`echo $$ > wrapper; ${WRAPPED}`));
  process.kill(Number(readFileSync(w.path("wrapper"), "utf8")), "SIGKILL");
  expect([(await done).status, log()]).toEqual([137, "SIGTERM\n"]);
});

test("under nohup, a hang-up reaches neither once nor its command", async () => {
  const { w, child, done, log, decision } = await working(once(WRAPPED).replace("exec", "exec nohup"));
  process.kill(-child.pid, "SIGHUP");
  await setTimeout(500);
  w.write("finish", "");
  expect([(await done).status, log(), decision()]).toEqual([0, "", "duplicate"]);
});

const onTerminal = (script) =>
  `cat > inner <<'END'\necho $$ > once; ${once(script)}\nEND\nexec script -qec '. ./inner' /dev/null`;

test.runIf(hasScript)("on a terminal the command can prompt, and Ctrl-C reaches it once", async () => {
  const { w, child, done, log } = await working(
    onTerminal('"$NODE" work.js & read answer < /dev/tty; echo $answer > answer; wait'),
  );
  child.stdin.write("yes\n");
  await until(() => existsSync(w.path("answer")));
  child.stdin.write("\x03");
  await done;
  expect([readFileSync(w.path("answer"), "utf8"), log()]).toEqual(["yes\n", "SIGINT\n"]);
});

test.runIf(hasScript)("on a terminal, a signal to once alone is passed on", async () => {
  const { w, done, log } = await working(onTerminal(WRAPPED));
  process.kill(Number(readFileSync(w.path("once"), "utf8")), "SIGINT");
  await done;
  expect(log()).toBe("SIGINT\n");
});

test("a notify command that times out takes all that it started with it", async () => {
  const w = workspace({
    posts: [{}],
    config: `[notify]\ntimeout = "1s"\ncommand = ["sh", "-c", "(sleep 100 & echo $! > pid); sleep 100"]`,
  });
  expect((await w.run()).errors).toEqual([expect.stringContaining("did not finish")]);
  expect(await until(() => !isAlive(readFileSync(w.path("pid"), "utf8").trim()))).toBe(true);
});
