import { groupBy } from "../collections";
import type { NameTable } from "../input/table";
import { inOrder, type Lane, type Post, type Profile, type Rows } from "./rows";

/** The posts of each platform and account. No group is empty. */
export function byProfile(posts: Post[]): [Post, ...Post[]][] {
  const platforms = [...groupBy(posts, (post) => post.platform).values()];
  return platforms.flatMap(
    (group) => [...groupBy(group, (post) => post.account).values()] as [Post, ...Post[]][],
  );
}

/** The engagements' lanes, and one of kind "post" for what each account has published. */
export function allLanes({ engagements, posts }: Rows): Lane[] {
  const published = byProfile(posts.filter((post) => post.publishedAt !== null)).map((group): Lane => {
    const actions = group.map(({ id, publishedAt, caption }) => ({
      id,
      at: publishedAt as number,
      subject: caption,
    }));
    const [{ platform, account }] = group;
    return { entity: "post", platform, account, kind: "post", actions: actions.sort(inOrder) };
  });
  return [...engagements, ...published];
}

/** The most specific of a lane's settings: "platform.kind", then "platform". */
export function settingFor<Value>(table: NameTable<Value>, { platform, kind }: Lane): Value | undefined {
  return (table.get(`${platform}.${kind}`) ?? table.get(platform))?.value;
}

export function profileName({ platform, account }: Profile): string {
  return account === null ? platform : `${platform}/${account}`;
}
