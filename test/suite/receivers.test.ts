import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { expect, test } from "vitest";
import { recordChecks } from "../../src/index";
import { FORMAT_NAMES } from "../../src/model/receiver";
import { formatFor } from "../../src/notify/formats";
import { listen, service } from "../support/services";
import { DAY, expectRefusal, workspace } from "../support/workspace";

const many = (length, row = () => ({})) => Array.from({ length }, (_, n) => row(n));
const ACME = 'match = { account = ["ACME"] }';

test.each(FORMAT_NAMES)("%s keeps to its service's limits, and pings no one", async (format) => {
  const mock = await service(format);
  const noise = '@everyone @channel <!here> <users/all> *a* [b](c) & "語😀" ';
  const posts = many(200, (n) => ({
    error: `${"!".repeat(n % 20)}x${"?".repeat(n / 20)} ${noise.repeat(9)}`,
  }));
  expect((await workspace({ config: mock.to("a"), posts }).run()).errors).toEqual([]);
  const counts = mock.texts.map((text) => Number(/^supervise: (\d+) failed-post.*post\//s.exec(text)[1]));
  expect(counts.reduce((sum, count) => sum + count)).toBe(200);
  expect(mock.texts.slice(0, -1).join()).not.toContain("cut here");
});

test.each([
  ["https://hooks.slack.com/services/a", "slack"],
  ["https://discord.com/api/webhooks/1/a", "discord"],
  ["https://discord.com/api/webhooks/1/a/slack", "slack"],
  ["https://prod-1.westus.logic.azure.com:443/workflows/a", "teams"],
  ["https://a.environment.api.powerplatform.com/a", "teams"],
  ["https://chat.googleapis.com/v1/spaces/a", "google-chat"],
  ["https://api.telegram.org/bot1:a/sendMessage", "telegram"],
  ["https://ntfy.sh/a", "ntfy"],
  ["https://notdiscord.com/a", "json"],
])("the format of %s is %s", (url, format) => {
  expect(formatFor(new URL(url))).toBe(format);
});

test("a receiver with match gets nothing of another account", async () => {
  const [acme, all] = [await service(), await service()];
  const w = workspace({
    config: acme.to("acme", ACME) + all.to("log"),
    posts: [{ error: "expired" }, { account: "globex", error: "expired" }],
    runs: [{ status: "failed" }],
  });
  await w.run("12:00");
  // As after a migration.
  w.sql("UPDATE findings SET labels = NULL", "app.checks.db");
  w.sql("DELETE FROM posts");
  await w.run("13:00");
  rmSync(w.path("app.db"));
  await expect(w.run("14:00")).rejects.toThrow();
  expect([acme.targets(), acme.targets("resolved")]).toEqual([["post/1"], ["post/1"]]);
  expect(acme.texts).toEqual([
    expect.stringContaining(": 1 failed-post ("),
    expect.stringContaining(": 1 resolved ("),
  ]);
  expect(acme.bodies.join()).not.toMatch(/globex|post\/2|run\/1/);
  expect(all.bodies.join()).toMatch(/globex.*no database/s);
});

test("outside findings go once, at the next run, to a receiver that names their suite", async () => {
  const [links, all] = [await service(), await service()];
  const w = workspace({
    config: links.to("links", 'match = { suite = ["links"], account = ["acme"] }') + all.to("all"),
  });
  const findings = ["acme", "globex"].map((account) => ({
    target: account,
    text: "dead",
    labels: { account },
  }));
  recordChecks({ suite: "links", run_id: "1", day: DAY, findings }, w.where);
  await w.run("12:00");
  await w.run("13:00");
  expect(links.bodies.map((raw) => JSON.parse(raw))).toMatchObject([
    { suite: "links", findings: [{ target: "acme", state: "new" }] },
  ]);
  expect(all.targets()).toEqual([]);
});

test("json comes in parts, and only what was not taken is sent again", async () => {
  const mock = await service("json", [null, [413]]);
  const w = workspace({ config: mock.to("a"), posts: many(1200) });
  expect((await w.run("12:00")).exit_status).toBe(2);
  expect([mock.tries, mock.targets().length]).toEqual([2, 500]);
  await w.run("13:00");
  expect(mock.targets()).toEqual(many(1200, (n) => `post/${n + 1}`));
});

const withOwnCause = (n) => ({ error: `the platform did not take it, and answered with code ${1000 + n}` });

test("a chat gets every cause, and only the messages that it did not take are sent again", async () => {
  const mock = await service("discord", [null, [400]]);
  const w = workspace({ config: mock.to("a"), posts: many(40, withOwnCause) });
  expect((await w.run("12:00")).exit_status).toBe(2);
  await w.run("13:00");
  expect(mock.texts.join().match(/post\/\d+/g)).toEqual(many(40, (n) => `post/${n + 1}`));
});

test("a flood of causes ends with the tenth message, and pushes out no other check", async () => {
  const mock = await service("discord");
  const w = workspace({ config: mock.to("a"), posts: many(400, withOwnCause), runs: [{ status: "failed" }] });
  await w.run("12:00");
  await w.run("13:00");
  expect(mock.texts).toHaveLength(10);
  expect(mock.texts[0]).toContain("failed-run run/1");
  expect(mock.texts[9]).toMatch(/^supervise: \d{3} failed-post.*see supervise status$/s);
});

test("a message says where a resolved finding was not mended", async () => {
  const mock = await service("slack");
  const w = workspace({ config: mock.to("a"), posts: [{}, {}] });
  await w.run("12:00");
  w.sql("UPDATE posts SET status = 'cancelled' WHERE id = 1; DELETE FROM posts WHERE id = 2");
  await w.run("13:00");
  expect(mock.texts[1]).toMatch(/\nresolved failed-post post\/1\nresolved failed-post post\/2 \(gone\)$/);
});

test("findings of one cause are as grave as the worst of them", async () => {
  const mock = await service("slack");
  const w = workspace({ config: mock.to("a", 'match = { suite = ["links"] }') });
  const findings = ["note", "error"].map((severity) => ({ target: severity, text: "dead", severity }));
  recordChecks({ suite: "links", run_id: "1", day: DAY, findings }, w.where);
  await w.run();
  expect(mock.texts).toEqual([expect.stringContaining("\nerror links, 2 findings")]);
});

test("large findings are split by size, and one too large for any POST loses its detail", async () => {
  const mock = await service();
  const w = workspace({ config: mock.to("a", 'match = { suite = ["big"] }') });
  const findings = [300, 300, 600].map((size, n) => ({
    target: `t${n}`,
    text: "big",
    detail: { words: "a ".repeat(size * 500) },
  }));
  recordChecks({ suite: "big", run_id: "1", day: DAY, findings }, w.where);
  expect((await w.run()).errors).toEqual([]);
  expect([mock.tries, mock.targets()]).toEqual([3, ["t0", "t1", "t2"]]);
});

test("a 429 or 5xx is tried again within the run, unless the wait is long", async () => {
  const soon = await service("json", [[500], [429, { "retry-after": "1" }]]);
  const late = await service("json", [[429, { "retry-after": "3600" }]]);
  const start = Date.now();
  const { errors } = await workspace({ config: soon.to("soon") + late.to("late"), posts: [{}] }).run();
  expect(Date.now() - start).toBeGreaterThan(1400);
  expect([soon.targets(), late.tries]).toEqual([["post/1"], 1]);
  expect(errors).toEqual([expect.stringContaining("receiver late answered 429")]);
});

test("a receiver that keeps answering 503 is tried three times", async () => {
  const mock = await service("json", Array(4).fill([503]));
  const { errors } = await workspace({ config: mock.to("a"), posts: [{}] }).run();
  expect([mock.tries, errors]).toEqual([3, [expect.stringContaining("answered 503")]]);
});

test("a refusal is quoted without the URL or any secret", async () => {
  const mock = await service("json", [[404, {}, "Cannot POST /s3cret-path\nwith password=hunter22"]]);
  const { errors } = await workspace({ config: mock.to("a"), posts: [{}] }).run();
  expect(errors).toEqual([expect.stringContaining('answered 404, saying "Cannot POST')]);
  expect(errors[0]).not.toMatch(/s3cret|hunter22/);
});

test("an unset variable is exit 2, the others are sent, and nothing is lost", async () => {
  const [first, other] = [await service(), await service()];
  const config = `[[notify.to]]\nname = "a"\nwebhook_env = "A_HOOK"\n${other.to("b")}`;
  const w = workspace({ config, posts: [{}] });
  expect(await w.start([]).done).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("A_HOOK is not set"),
  });
  await w.start([], { env: { A_HOOK: first.url } }).done;
  expect([first.targets(), other.targets()]).toEqual([["post/1"], ["post/1"]]);
});

test.each([
  ['command = ["a"]\nmatch = { acount = ["a"] }', /did you mean "account"/],
  ['command = ["a"]\nmatch = { account = [] }', /must list one name or more/],
  ['webhook_env = "A"\nformat = "discrod"', /did you mean "discord"/],
  ['webhook_env = "A"\ncommand = ["a"]', /exactly one of/],
  ['webhook_env = "http://127.0.0.1/a"', /name of a variable/],
  ['command = ["a"]\n[[notify.to]]\nname = "a"\ncommand = ["b"]', /to\[1\]\.name is the name of an earlier/],
])("a receiver with %j is refused", (settings, cause) => {
  expectRefusal(workspace({ config: `[[notify.to]]\nname = "a"\n${settings}` }).cli([]), cause);
});

test("a receiver's name may be in any script, and both of its spellings are one name", async () => {
  const mock = await service();
  const w = workspace({ config: mock.to("Cafe\u0301 Noir"), posts: [{}] });
  await w.run("12:00");
  w.configure(mock.to("Café Noir"));
  await w.run("13:00");
  expect(mock.targets()).toEqual(["post/1"]);
  w.configure(mock.to("café") + mock.to("cafe\u0301"));
  expectRefusal(w.cli([]), /is the name of an earlier receiver/);
  w.configure(mock.to("acme:outside"));
  expectRefusal(w.cli([]), /name must be one line, with no colon/);
});

test("test-notify says how each receiver went, and makes no ledger", async () => {
  const [good, bad] = [await service("discord"), await service("json", [[403, {}, "invalid_token"]])];
  const short = `[notify]\nwebhook = "${good.url}"\nformat = "discord"\ncommand = ["tee", "mail"]\n`;
  const w = workspace({ config: short + bad.to("acme") });
  expect(await w.start(["test-notify"]).done).toMatchObject({
    status: 2,
    stdout: 'sent    webhook\nsent    command\nfailed  receiver acme answered 403, saying "invalid_token"\n',
  });
  expect(good.texts).toEqual([expect.stringContaining("a test")]);
  expect(readFileSync(w.path("mail"), "utf8")).toContain("a test");
  expect(w.files()).not.toContain("app.checks.db");
  expectRefusal(workspace().cli(["test-notify"]), /no receiver/);
});

test.skipIf(spawnSync("openssl", ["version"]).error)("HTTPS_PROXY and NO_PROXY are honoured", async () => {
  const w = workspace();
  w.shell(`openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test \
    -addext subjectAltName=IP:127.0.0.1`);
  const [key, cert] = ["key", "cert"].map((file) => readFileSync(w.path(file)));
  const host = await listen(createSecureServer({ key, cert }, (_, response) => response.end()));
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    // The second tunnel is never answered.
    if (tunnels.length > 1) return socket.on("error", () => {});
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(Number(host.split(":")[1]), "127.0.0.1"), socket, () => {});
  });
  const unset = { https_proxy: "", no_proxy: "", npm_config_https_proxy: "", npm_config_no_proxy: "" };
  const env = { ...unset, HTTPS_PROXY: `http://${await listen(proxy)}`, NODE_EXTRA_CA_CERTS: w.path("cert") };
  const send = async (NO_PROXY) =>
    (await w.start(["test-notify"], { env: { ...env, NO_PROXY } }).done).stdout;
  w.configure(`[notify]\nwebhook = "https://${host}/a"`);
  expect([await send(""), await send("127.0.0.1"), tunnels]).toEqual([
    "sent    webhook\n",
    "sent    webhook\n",
    [host],
  ]);
  w.configure(`[notify]\nwebhook = "https://${host}/a"\ntimeout = "1s"`);
  expect(await send("")).toContain("no answer in 1s through the proxy");
});

test.each([
  ["account", "acmee", "acme"],
  ["check", "failed-posts", "failed-post"],
  ["suite", "lint-seris", "lint-series"],
])("a match on a misspelt %s gets a note", async (key, typed, meant) => {
  const config = `[[notify.to]]\nname = "a"\ncommand = ["true"]\nmatch = { ${key} = ["${typed}"] }`;
  const w = workspace({ config, posts: [{}] });
  await w.run("11:00");
  expect((await w.run()).notes.join()).toContain(`did you mean "${meant}"?`);
});
