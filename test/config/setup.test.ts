import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { at, expectRefusal, targets, workspace } from "../support/workspace";

test.each([
  ['timzone = "UTC"', /timzone is unknown; did you mean "timezone"/],
  ["constructor = 1", /constructor is unknown/],
  ["[checks.pacng]", /checks\.pacng is unknown; did you mean "pacing"/],
  ['[checks.pacing]\nflor = "2m"', /checks\.pacing\.flor is unknown; did you mean "floor"/],
  ["[checks.pacing]\nfloor = 120", /checks\.pacing\.floor must be a duration/],
  ['[checks.pacing]\nfloors = { "threads.follow" = "soon" }', /floors\."threads\.follow" cannot be "soon"/],
  ['[checks.pacing]\nfloors = { x = "1m", X = "2m" }', /floors\.X is listed twice/],
  ['[checks.pacing]\nseverity = "warn"', /severity cannot be "warn"/],
  ['[checks.daily-cap]\ncaps = { "x.post" = -1 }', /caps\."x\.post" must be a whole number/],
  ...["61 * * * *", "0 12 * *", "0 0 12 * * *", "0 0 30 2 *", "2026-01-01T00:00"].map((cron) => [
    `[checks.missed-run]\nphases = { publish = "${cron}" }`,
    /phases\.publish cannot be/,
  ]),
  ['[source]\ntimezone = "America/New_Yrok"', /source\.timezone .* did you mean "America\/New_York"/],
  ['[source]\ntimezone = "BST"', /"BST" is not a known time zone; use an IANA name/],
  ...["instagram.posts", "post", "*.post"].map((key) => [
    `[checks.daily-cap]\ncaps = { "${key}" = 2 }`,
    /caps\..*post.* matches nothing/,
  ]),
  ['ledger = "l.db "', /ledger ends in a space/],
  ["[source]\nposts = true", /source\.posts must be a SELECT/],
  ['[custom.mine]\nsq = "SELECT 1"', /custom\.mine\.sql is required; is "sq" a misspelling/],
  ['[source.statuses.posts]\npublishd = ["live"]', /did you mean "published"/],
  ['[source.statuses.runs]\nok = [1]\nfailed = ["1"]', /gives "1" two meanings/],
  ["[custom.mine]", /custom\.mine\.sql is required/],
  ['[source]\ntimeout = "0s"', /source\.timeout must be over 0s/],
  ['[custom.pacing]\nsql = "SELECT 1"', /custom\.pacing is the name of a built-in/],
  ['[custom."My Check"]\nsql = "SELECT 1"', /"My Check" must be a name/],
  ['[notify]\ncommand = "mail me"', /notify\.command must list/],
  ['[notify]\nwebhook = "hooks.example/s3cret"', /notify\.webhook must be a URL/],
  ['[notify]\nwebhook = "https://hooks.example/s3cret', /line 4.* not valid TOML/],
  ['ledger\u00a0= "l.db"', /line 3.* no-break space in column 7/],
])("%j is refused by file and key before anything runs", async (config, cause) => {
  const w = workspace({ config });
  const error = await w.run().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "invalid_input", message: expect.stringMatching(cause) });
  expect(error.message).toContain(w.path("supervise.toml"));
  expect(error.message).not.toContain("s3cret");
  expect(w.files()).toEqual(["app.db", "supervise.toml"]);
});

test("a config saved on Windows means the same, and UTF-16 is named", async () => {
  const w = workspace({ posts: [{}, {}] });
  const text =
    '\ufeffdb = "app.db"\r\n[source]\r\nposts = """\r\nSELECT * -- all\r\nFROM posts WHERE id = 2"""\r\n';
  w.write("supervise.toml", text);
  expect(targets(await w.run())).toEqual(["post/2"]);
  w.write("supervise.toml", Buffer.from(text, "utf16le"));
  expectRefusal(w.cli([]), /not UTF-8/);
});

test("a flag beats its variable, which beats the config, whose paths are relative to it", () => {
  const w = workspace();
  mkdirSync(w.path("etc"));
  w.write("etc/s.toml", 'db = "../app.db"\nledger = "../config.db"');
  const env = { SUPERVISE_CONFIG: "etc/s.toml" };
  w.cli([], { env });
  w.cli([], { env: { ...env, SUPERVISE_LEDGER: "variable.db", SUPERVISE_RUN_ID: "variable" } });
  w.cli(["--ledger", "flag.db", "--run-id", "flag"], {
    env: { ...env, SUPERVISE_LEDGER: "unused.db", SUPERVISE_RUN_ID: "unused" },
  });
  expect(w.files()).toEqual(["app.db", "config.db", "etc", "flag.db", "supervise.toml", "variable.db"]);
  for (const name of ["variable", "flag"])
    expect(w.json(["list-checks", "--ledger", `${name}.db`])).toMatchObject([{ run_id: name }]);
});

test("a check can be turned off, named all the same, or given another severity", async () => {
  const w = workspace({
    config: '[checks.failed-post]\nenabled = false\nseverity = "note"',
    posts: [{ scheduled_at: at("09:00") }],
  });
  expect((await w.run()).checked).not.toContain("failed-post");
  expect(await w.run("12:00", { check: ["failed-post"] })).toMatchObject({
    findings: [{ severity: "note" }],
    exit_status: 0,
  });
});
