import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILT_IN_CHECKS } from "../../src/config/suites";
import { ack, supervise } from "../../src/index";
import { receiver } from "../support/receiver";
import { workspace } from "../support/workspace";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const iso = (time) => new Date(time).toISOString();
const dayOf = (time) => Math.floor(time / DAY);
const OTHERS_OFF = BUILT_IN_CHECKS.filter(({ name }) => name !== "pacing" && name !== "failed-post")
  .map(({ name }) => `[checks.${name}]\nenabled = false\n`)
  .join("");
const one = fc.constantFrom;
const act = (name, fields = {}) => fc.record({ name: fc.constant(name), ...fields });

const action = fc.oneof(
  { weight: 6, arbitrary: act("run", { hours: one(1, 5, 19, 250), dry: one(false, false, true) }) },
  {
    weight: 5,
    arbitrary: act("post", {
      id: one(1, 2),
      account: one("a", "a", "b"),
      error: one("no cover", "suspended"),
      status: one("failed", "failed", "publishing", "draft", "deleted"),
    }),
  },
  { weight: 2, arbitrary: act("pair", { seconds: one(60, 150) }) },
  act("backdate"),
  act("ack", { id: one(1, 2) }),
  act("webhook", { up: fc.boolean() }),
  act("settings", { floor: one(120, 180), enabled: one(true, true, false) }),
);

/** What should happen, said as plainly as it can be. */
class Model {
  posts = new Map();
  /** Two engagements, whose ids each new pair takes over. */
  pair = undefined;
  settings = { floor: 120, enabled: true };
  open = new Map();
  events = new Map();
  outbox = [];
  last = undefined;
  floorFrom = 0;

  run(now) {
    const { floor, enabled } = this.settings;
    const [findings, resolved] = [[], []];
    if (this.last && this.last.floor !== floor) this.floorFrom = this.last.now + 1;
    const { pair } = this;
    if (
      pair &&
      pair.seconds < floor &&
      pair.at >= this.floorFrom &&
      dayOf(pair.at) >= dayOf(this.last.now) - 7
    ) {
      const isNew = !this.events.has(pair.at);
      if (isNew) this.events.set(pair.at, dayOf(now));
      if (isNew) this.outbox.push({ name: `pair ${pair.at}`, says: "engagement/2" });
      if (this.events.get(pair.at) === dayOf(now)) findings.push(`${isNew ? "new" : "ongoing"} engagement/2`);
    }
    for (const [name, { id, account }] of this.open) {
      const post = this.posts.get(id);
      const why = !enabled
        ? "unchecked"
        : post?.account !== account
          ? "gone"
          : post.status === "draft"
            ? "mended"
            : null;
      if (!why) continue;
      this.open.delete(name);
      resolved.push(`${why} post/${id}`);
      this.outbox.push({ name, says: `resolved post/${id}`, resolves: true });
    }
    for (const { id, account, error, status } of enabled ? this.posts.values() : []) {
      if (status !== "failed") continue;
      const name = `${id} ${account}`;
      const state = this.open.get(name) ?? { id, account, errors: [] };
      const isNew = !state.errors.includes(error);
      if (isNew) this.open.set(name, { id, account, errors: [...state.errors, error], acked: false });
      if (isNew) this.outbox.push({ name, says: `post/${id} ${account} ${error}` });
      findings.push(`${isNew ? "new" : "ongoing"} post/${id}${this.open.get(name).acked ? " acked" : ""}`);
    }
    this.last = { now, floor };
    return { findings: findings.sort(), resolved: resolved.sort() };
  }

  /** Each thing once, nothing that is acknowledged, and no resolution of what is open again. */
  send() {
    const isHeld = ({ name }) => this.open.get(name)?.acked;
    const due = this.outbox.filter((item) => !isHeld(item) && !(item.resolves && this.open.has(item.name)));
    this.outbox = this.outbox.filter(isHeld);
    return [...new Map(due.map(({ name, says }) => [name + says, says])).values()].sort();
  }
}

const told = ({ findings, resolved }) => ({
  findings: findings.map(({ state, target, acked }) => `${state} ${target}${acked ? " acked" : ""}`).sort(),
  resolved: resolved.map(({ why, target }) => `${why} ${target}`).sort(),
});

const sent = ({ findings, resolved }) => [
  ...findings.map(({ check, target, labels, cause }) =>
    check === "pacing" ? target : `${target} ${labels.account} ${cause.split(": ").at(-1)}`,
  ),
  ...resolved.map(({ target }) => `resolved ${target}`),
];

test("any history of runs, acks, outages, reused ids and settings goes as a plain model says", async () => {
  const hook = await receiver();
  const kinds = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 20, maxLength: 40 }), async (actions) => {
      const w = workspace();
      let model = new Model();
      let now = Date.parse("2025-01-01T09:00Z");
      let isInStep = true;
      const runAt = (time, options) => supervise({ now: iso(time), ...options }, w.where);
      const perform = {
        async run({ hours, dry }) {
          now += hours * HOUR;
          const next = Object.assign(new Model(), structuredClone(model));
          const expected = next.run(now);
          expect(told(await runAt(now, { dry_run: dry }))).toEqual(expected);
          const due = dry || hook.status !== 200 ? [] : next.send();
          expect(hook.accepted.splice(0).flatMap(sent).sort()).toEqual(due);
          for (const line of [...expected.findings, ...expected.resolved])
            kinds.add(line.replace(/\/\d/, ""));
          if (!dry) [model, isInStep] = [next, true];
        },
        // It may add what is new, so the model follows it only where nothing is.
        async backdate() {
          if (!isInStep) return;
          expect((await runAt(model.last.now - MINUTE)).resolved).toEqual([]);
          expect(hook.accepted).toEqual([]);
        },
        post({ name: _name, ...post }) {
          w.sql(`DELETE FROM posts WHERE id = ${post.id}`);
          model.posts.delete(post.id);
          if (post.status === "deleted") return;
          w.insert("posts", [post]);
          model.posts.set(post.id, post);
          isInStep = false;
        },
        pair({ seconds }) {
          model.pair = { seconds, at: now + 10 * MINUTE };
          w.sql("DELETE FROM engagements");
          w.insert(
            "engagements",
            [seconds, 0].map((before, n) => ({ id: n + 1, created_at: iso(model.pair.at - before * 1000) })),
          );
        },
        ack({ id }) {
          const open = [...model.open.values()].filter((state) => state.id === id);
          const acking = () => ack({ target: `post/${id}`, for: "forever", now: iso(now) }, w.where);
          if (open.length === 0) return expect(acking).toThrow("matches no open finding");
          expect(acking()).toHaveLength(open.length);
          for (const state of open) state.acked = true;
        },
        webhook({ up }) {
          hook.status = up ? 200 : 400;
        },
        settings({ floor, enabled }) {
          model.settings = { floor, enabled };
          w.configure(
            `${hook.config}[checks.pacing]\nfloor = "${floor}s"\n[checks.failed-post]\nenabled = ${enabled}\n${OTHERS_OFF}`,
          );
          isInStep = false;
        },
      };
      perform.webhook({ up: true });
      perform.settings(model.settings);
      await perform.run({ hours: 0, dry: false });
      for (const given of actions) await perform[given.name](given);
    }),
    { numRuns: 60 },
  );
  expect([...kinds].sort()).toEqual([
    "gone post",
    "mended post",
    "new engagement",
    "new post",
    "ongoing engagement",
    "ongoing post",
    "ongoing post acked",
    "unchecked post",
  ]);
});
