import * as v from "valibot";
import { groupBy } from "../../src/common/collections";
import { type NameTable, nameTable } from "../../src/input/table";
import { Problem, reading } from "../../src/input/validate";
import { inOrder, type Lane, type Post, type Profile, type Rows } from "../../src/model/rows";

/** The posts of each platform and account. No group is empty. */
export function byProfile(posts: Post[]): [Post, ...Post[]][] {
  const platforms = [...groupBy(posts, (post) => post.platform).values()];
  return platforms.flatMap(
    (group) => [...groupBy(group, (post) => post.account).values()] as [Post, ...Post[]][],
  );
}

/** The engagements' lanes, and one of kind "post" for what each account has published. */
export function allLanes({ lanes, posts }: Rows): Lane[] {
  const published = byProfile(posts.filter((post) => post.published_at !== null)).map((group): Lane => {
    const actions = group.map(({ id, published_at, caption }) => ({
      id,
      at: published_at as number,
      subject: caption,
    }));
    const [{ platform, account }] = group;
    return { entity: "post", platform, account, kind: "post", actions: actions.sort(inOrder) };
  });
  return [...lanes, ...published];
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

export function profileName({ platform, account }: Profile): string {
  return account === null ? platform : `${platform}/${account}`;
}
