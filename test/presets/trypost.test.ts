import { expect, test } from "vitest";
import { describePreset, inserts, stored, textsOf } from "./programs";
import { TABLES } from "./tables";

const uuid = (number) => `0199aaaa-0000-7000-8000-${String(number).padStart(12, "0")}`;
const ACCOUNT = { id: uuid(900), platform_user_id: "5", username: "acme" };

/** The post's status, the status on its account, and what else is saved there. */
const CASES = [
  ["partially_published", "failed", { error_message: "The token has expired" }],
  [
    "failed",
    "rejected",
    { error_message: "Against policy", social_account_id: null, platform_username: "old" },
  ],
  ["scheduled", "pending"],
  ["publishing", "retrying", { error_message: "The platform is down" }],
  ["publishing", "pending"],
  ["partially_published", "published", { platform_post_id: "77", published_at: stored("09:01") }],
  ["publishing", "pending_review", { platform_post_id: "78" }],
  ["pending_approval", "pending"],
  ["draft", "pending"],
  ["failed", "pending"],
].map(([status, outcome, more], index) => ({
  post: { id: uuid(index), status, content: `Chapter ${index}`, scheduled_at: stored("09:00") },
  outcome,
  target: { social_account_id: ACCOUNT.id, platform: "x", ...more },
}));

const FINDINGS = {
  [`failed-post post/${uuid(0)}`]: "x/acme: post failed: The token has expired",
  [`failed-post post/${uuid(1)}`]: "x/old: post failed: Against policy",
  [`failed-post post/${uuid(9)}`]: "x/acme: post failed, with no error saved",
  [`overdue-post post/${uuid(2)}`]: "x/acme: post due 2026-09-18 09:00 is still scheduled; the grace is 30m",
  [`overdue-post post/${uuid(3)}`]: expect.stringMatching(/is still publishing.*The platform is down/),
  [`overdue-post post/${uuid(4)}`]: expect.stringContaining("is still publishing"),
};

describePreset("trypost", (engine, install) => {
  const accounts = inserts(engine, "social_accounts", [ACCOUNT]);

  test("with post_platforms, it gives the planted faults of the chosen accounts", async () => {
    const chosen = CASES.map(({ post, outcome, target }) => ({
      id: post.id,
      post_id: post.id,
      status: outcome,
      enabled: true,
      ...target,
    }));
    const notChosen = { ...chosen[2], id: uuid(100), enabled: false };
    const w = await install(
      `${TABLES.trypost(engine)}
      ${accounts}
      ${inserts(
        engine,
        "posts",
        CASES.map(({ post }) => post),
      )}
      ${inserts(engine, "post_platforms", [...chosen, notChosen])}`,
    );
    expect(textsOf(await w.run())).toEqual(FINDINGS);
  });

  test("once that is merged into posts, it gives the same", async () => {
    const posts = CASES.map(({ post, outcome, target }) => ({ ...post, publish_status: outcome, ...target }));
    const bareDraft = { id: uuid(100), status: "draft", publish_status: "pending" };
    const w = await install(
      `${TABLES["trypost-merged"](engine)}
      ${accounts}
      ${inserts(engine, "posts", [...posts, bareDraft])}`,
      { preset: "trypost-merged" },
    );
    expect(textsOf(await w.run())).toEqual(FINDINGS);
  });
});
