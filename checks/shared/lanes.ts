import * as v from "valibot";
import { groupBy } from "../../src/common/collections";
import { type NameTable, nameTable } from "../../src/input/table";
import { Problem, reading } from "../../src/input/validate";
import { addAction, emptyLane, Lane } from "../../src/model/lane";
import type { Engagement, Post, Rows } from "../../src/model/rows";
import { likelySpelling } from "../../src/text/spelling";

/** The posts of each platform and account. No group is empty. */
export function byProfile(posts: Post[]): [Post, ...Post[]][] {
  const platforms = [...groupBy(posts, (post) => post.platform).values()];
  return platforms.flatMap(
    (group) => [...groupBy(group, (post) => post.account).values()] as [Post, ...Post[]][],
  );
}

/** A lane of kind "post" for each platform and account. By default it holds what was published. */
export function postLanes(posts: Post[], timeOf = (post: Post): number | null => post.published_at): Lane[] {
  return byProfile(posts.filter((post) => timeOf(post) !== null)).map((group) => {
    const lane = emptyLane({ ...group[0], entity: "post", kind: "post" });
    for (const post of group) addAction(lane, post.id, timeOf(post) as number, post.caption);
    return new Lane(lane);
  });
}

/** The lanes of engagements, and of the posts published from `from` on. */
export function allLanes({ lanes, posts }: Rows, from: number): Lane[] {
  return [...lanes, ...postLanes(posts.filter(({ published_at }) => Number(published_at) >= from))];
}

/** The engagements' lanes, with the attempts that failed too. */
export function attemptLanes({ lanes, engagements }: Rows): Lane[] {
  const keyOf = ({ platform, account, kind }: Lane | Engagement): string =>
    JSON.stringify([platform, account, kind]);
  const failures = groupBy(
    engagements.filter(({ status }) => status === "failed"),
    keyOf,
  );
  const byKey = new Map(lanes.map((lane) => [keyOf(lane), lane]));
  for (const [key, failed] of failures) {
    const both = emptyLane({ ...(failed[0] as Engagement), entity: "engagement" });
    for (const { id, at } of byKey.get(key)?.actionsFrom(0) ?? []) addAction(both, id, at, null);
    for (const { id, created_at } of failed) addAction(both, id, created_at, null);
    byKey.set(key, new Lane(both));
  }
  return [...byKey.values()];
}

/** A kind with no platform, a wildcard, or a kind in the plural: keys that would never match a lane. */
const NO_LANE = /^(?:post|comment|reply|follow)$|\*|(?:^|\.)(?:posts|comments|replies|follows)$/;

/** Settings by "platform.kind" or "platform". */
export function laneTable<Value>(
  schema: v.GenericSchema<unknown, Value>,
): v.GenericSchema<Record<string, unknown> | undefined, NameTable<Value>> {
  const checkKeys = (table: NameTable<Value>): NameTable<Value> => {
    const stray = [...table.keys()].find((key) => NO_LANE.test(key));
    if (stray)
      throw new Problem('matches nothing; write a platform, or a platform and kind like "threads.reply"', [
        stray,
      ]);
    return table;
  };
  return v.optional(v.pipe(nameTable(schema), reading(checkKeys)), {});
}

/** The most specific of a lane's settings: "platform.kind", then "platform". */
export function settingFor<Value>(table: NameTable<Value>, { platform, kind }: Lane): Value | undefined {
  return (table.get(`${platform}.${kind}`) ?? table.get(platform))?.value;
}

/** What a key that matches none of the lanes was likely meant to be, if it is close to any. */
export function likelyLaneKey(key: string, lanes: Pick<Lane, "platform" | "kind">[]): string | undefined {
  const platforms = [...new Set(lanes.map(({ platform }) => platform))];
  const kinds = [...new Set(["comment", "reply", "follow", "post", ...lanes.map(({ kind }) => kind)])];
  if (platforms.includes(key)) return undefined;
  const undotted = /^(.+)[_:/ -](\w+)$/.exec(key);
  if (undotted && platforms.includes(String(undotted[1])) && kinds.includes(String(undotted[2])))
    return `${undotted[1]}.${undotted[2]}`;
  const [, platform = key, kind] = /^(.+)\.([^.]+)$/.exec(key) ?? [];
  // An unfollow is no misspelling of a follow, nor a boost of a post.
  const alike = kinds.filter((known) => known[0] === kind?.[0]);
  const mend = (word: string, known: string[]): string =>
    known.includes(word) ? word : (likelySpelling(word, known) ?? word);
  const likely =
    kind === undefined ? mend(key, platforms) : `${mend(platform, platforms)}.${mend(kind, alike)}`;
  return likely === key ? undefined : likely;
}
