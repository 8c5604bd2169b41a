import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { nfc } from "../../src/text/unicode";
import { acts, published } from "../support/tester";
import { at, DAY, expectRefusal, workspace } from "../support/workspace";

test("the exit status follows --fail-on", () => {
  const w = workspace({ engagements: acts(["09:00", "09:01"]) });
  const statuses = () =>
    [[], ["--fail-on", "warning"], ["--fail-on", "note"], ["--fail-on", "never"]].map(
      (args) => w.cli(["--now", at("12:00"), ...args]).status,
    );
  expect(statuses()).toEqual([0, 0, 1, 0]);
  w.insert("posts", [{}]);
  expect(statuses()).toEqual([1, 1, 1, 0]);
});

test.each([
  [["--db", "typo.db"], /no database at .*typo\.db/],
  [["--db", ""], /--db is empty/],
  [["--db", "."], /is not a file/],
  [["--db", "supervise.toml"], /not a SQLite database/],
  [["--ledger", ""], /--ledger is empty/],
  [["--ledger", "app.db"], /is the source/],
  [["--ledger", "no/such/folder.db"], /folder .* does not exist/],
  [["--config", "typo.toml"], /cannot read the config/],
  [["--timezone", "Europe/Pariss"], /--timezone .*"Europe\/Paris"/],
  [["--dry-runn"], /unknown option.*--dry-run/],
  [["trnd"], /did you mean "trend"/],
  [["--check", "pacing,failed-posts"], /--check "failed-posts".*did you mean "failed-post"/],
  [["lint-series", "--check", "pacing"], /not in the lint-series suite/],
  [["--fail-on", "errors"], /--fail-on cannot be "errors"/],
  [["--format", "html"], /--format cannot be "html"/],
  [["--run-id", ""], /--run-id is empty/],
  [["status", "--format", "promethus"], /did you mean "prometheus"/],
  [["--now", "03/04/2026"], /--now cannot be/],
  [["--now", "2098-01-01T00:00Z"], /--now is ahead.*--dry-run/],
  [["--since", "2098-01-01"], /--since is later than now/],
  [["list-checks"], /no ledger at/],
  [["list-checks", "--limit", "ten"], /--limit must be a whole number/],
  [["trend", "--days", "0"], /--days must be a whole number/],
  [["ack", "post/1"], /no ledger at/],
  [["ack", "post/1", "--for", "7"], /--for cannot be "7"/],
  [["record-checks", "typo.json"], /cannot read typo\.json/],
  [["record-checks", "--dry-run"], /unknown option/],
])("%j is refused, and creates no file", (args, cause) => {
  const w = workspace();
  expectRefusal(w.cli(args), cause);
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

test("a missing table, or none mapped, is an error and not an all-clear", () => {
  const w = workspace();
  w.sql("DROP TABLE engagements");
  expectRefusal(w.cli([]), /no table engagements.*engagements = false/);
  w.configure("[source]\nruns = false\nengagements = false\nposts = false");
  expectRefusal(w.cli([]), /nothing can be checked/);
});

test.each([
  [
    "another program's database",
    (w) => w.sql("CREATE TABLE checks (key)", "app.checks.db"),
    /not a supervise ledger/,
  ],
  ["a text file", (w) => w.write("app.checks.db", "notes\n".repeat(50)), /not a supervise ledger/],
  ["a file of one byte", (w) => w.write("app.checks.db", "x"), /not a supervise ledger/],
  [
    "a newer ledger",
    (w) => w.cli([]) && w.sql("PRAGMA user_version = 99", "app.checks.db"),
    /newer format 99.*upgrade/,
  ],
])("%s is refused as a ledger, untouched, and the findings are still printed", (_name, prepare, cause) => {
  const w = workspace();
  prepare(w);
  const before = readFileSync(w.path("app.checks.db"));
  for (const args of [[], ["--dry-run"], ["list-checks"], ["once", "k", "--", "true"]])
    expectRefusal(w.cli(args), cause);
  w.insert("posts", [{}]);
  expect(w.json([])).toMatchObject({ findings: [{ target: "post/1" }], receipt: null });
  expect(readFileSync(w.path("app.checks.db")).equals(before)).toBe(true);
});

test("a dry run may look ahead, and creates no ledger", () => {
  const w = workspace({ posts: [{ status: "scheduled", scheduled_at: "2097-01-01T00:00Z" }] });
  expect(w.json(["--dry-run", "--now", "2098-01-01T00:00Z"])).toMatchObject({
    findings: [{ check: "overdue-post" }],
    receipt: null,
  });
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

test("a closed pipe loses nothing, and a slow one gets every line", () => {
  const w = workspace({ posts: Array(3000).fill({}) });
  expect(w.shell("supervise | head -1").stderr).toBe("");
  expect(w.rows()).toHaveLength(3001);
  expect(w.shell("supervise --only-new | true").stderr).toContain("stays due");
  expect(w.shell("supervise --only-new | (sleep 1; wc -l)").stdout.trim()).toBe("3001");
});

test.runIf(existsSync("/dev/full"))("output that cannot be written is an error", () => {
  expectRefusal(workspace({ posts: [{}] }).shell("supervise > /dev/full"), /output could not be written/);
});

test("record-checks reads a file or a pipe, saved on Windows too, and list-checks says when it cuts", () => {
  const w = workspace({ schema: null });
  const input = JSON.stringify(
    { suite: "links", run_id: "r", day: DAY, findings: [{ target: "a", text: "dead", severity: "error" }] },
    null,
    1,
  );
  w.write("windows.json", `\ufeff${input.replaceAll("\n", "\r\n")}`);
  expect(w.cli(["record-checks"], { input })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"recorded": 2'),
  });
  expect(w.json(["record-checks", "windows.json"])).toMatchObject({ recorded: 0, replayed: 2 });
  expect(w.cli(["list-checks", "--limit", "1"])).toMatchObject({
    stdout: `${DAY} r links summary (all) findings=1\n`,
    stderr: expect.stringContaining("--limit 0"),
  });
  expect(w.cli(["list-checks", "--check", "links", "--day", DAY])).toMatchObject({
    stdout: `${DAY} r links error links a dead\n`,
    stderr: "",
  });
  expectRefusal(w.cli(["record-checks"], { input: input.replace("dead", "gone") }), /idempotency_key_reuse/);
});

test("ack and unack say what they did, and when a target matches nothing", () => {
  const w = workspace({ posts: [{}] });
  w.cli([]);
  const acked = "acked failed-post post/1 forever: known\n";
  expect(w.cli(["ack", "post/1", "--for", "forever", "--reason", "known"]).stdout).toBe(acked);
  expect(w.cli(["ack"]).stdout).toBe(acked);
  expectRefusal(w.cli(["ack", "post/2"]), /"post\/2" matches no open finding/);
  expect(w.cli(["unack", "--all"]).stdout).toContain("unacked failed-post post/1");
  expectRefusal(w.cli(["unack", "post/1"]), /matches no ack/);
});

test("SUPERVISE_DEBUG=1 adds a stack trace with names in it", () => {
  const { stderr } = workspace().cli(["--db", "typo.db"], { env: { SUPERVISE_DEBUG: "1" } });
  expect(stderr).toMatch(/^supervise: there is no database.*\n {4}at inSnapshot /s);
});

test("a caption of 200,000 combining marks is read, and is the same when read twice", async () => {
  const caption = `a${"\u0301\u0323".repeat(100_000)}`;
  const w = workspace({ posts: ["09:00", "10:00"].map((time) => published(time, { caption })) });
  expect((await w.run()).findings).toMatchObject([{ check: "duplicate" }]);
  expect(
    Math.max(
      ...nfc(caption)
        .split("\u034f")
        .map(({ length }) => length),
    ),
  ).toBe(256);
  expect(nfc(nfc(caption))).toBe(nfc(caption));
});
