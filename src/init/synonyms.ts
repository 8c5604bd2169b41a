import type { Entity } from "../model/columns";

// Names are in lower case without separators, the likeliest first. A * stands for any first words, or any end.

const words = (list: string): string[] => list.split(/\s+/);

/** Words, in the singular, that mark a table as holding an entity. */
export const TABLE_WORDS: Record<Entity, string[]> = {
  runs: words("run job execution task session cycle cron"),
  engagements: words("engagement interaction action activity"),
  posts: words(
    "publication post tweet toot queue draft submission content schedule scheduled reel pin video upload",
  ),
};

/** Words that mark a table as bookkeeping around the real thing, or as holding something else. */
export const OTHER_TABLE_WORDS =
  words(`imported competitor follower notification template version revision tag
  label stat statistic metric analytic analysis insight snapshot counter limit cap undo migration import export
  webhook cache setting config rule keyword example sentiment email blog archive archived backup old`);

/** Words that mark a table as other people's content or a mere list, unless it records what was sent. */
export const DOUBTFUL_TABLE_WORDS = words(`seen scraped fetched discovered popular trending incoming inbound
  received inbox candidate daily approval bulk`);

/** Words that mark a table as holding a row for each try at something. */
export const LOG_WORDS = words("log attempt history event error result");

/** Words that mark a table as holding the accounts that act. */
export const ACCOUNT_WORDS = words("account channel integration connection bot page platform");

/** Words that mark a table as owning many posts, which is not the same as being one. */
export const GROUP_WORDS = words("user profile campaign project workspace team brand category topic");

/** The words by which tables, columns and values name each kind of engagement. */
export const KIND_WORDS: Record<string, string[]> = {
  reply: words("reply replied response responded"),
  comment: words("comment commented"),
  follow: words("follow followed following"),
  unfollow: words("unfollow unfollowed"),
  like: words("like liked favorite favourite favorited upvote reaction react"),
  repost: words("repost reposted retweet retweeted reshare reblog boost"),
  dm: words("dm messaged directmessage sendmessage messagesent"),
  connect: words("connect invite invitation invited connectionrequest connectionsent"),
};

/** In a log, these words make a kind into a step on the way, as in reply_generated or like_failed. */
export const STEP_WORDS =
  words(`fail failed failure error skip skipped generated generation draft drafted queued
  scheduled approved rejected received detected found fetch fetched check scan start started attempt limit accept
  accepted`);

/** Platforms that the name of a table or column gives away. */
export const PLATFORM_WORDS: Record<string, string[]> = {
  x: words("tweet twitter"),
  mastodon: words("toot mastodon"),
  instagram: words("ig insta instagram"),
  bluesky: words("bsky bluesky"),
  facebook: words("fb facebook"),
  linkedin: words("linkedin"),
  reddit: words("reddit subreddit"),
  tiktok: words("tiktok"),
  youtube: words("youtube"),
  threads: words("threads"),
  telegram: words("telegram"),
  pinterest: words("pinterest"),
};

/** Columns that are no part of an entity, but say something of its rows. */
export const CLUES = {
  posted: words("posted published sent tweeted uploaded done processed"),
  failed: words("failed"),
  cleared: words("approved active"),
  paused: words("paused archived"),
  approval: words("approvalstatus reviewstatus moderationstatus approvalstate"),
  draft: words("draft"),
  succeeded: words("success ok succeeded successful"),
  deletedAt: words("deletedat discardedat trashedat"),
  ignored: words("deleted dryrun simulated istest testmode istemplate cancelled canceled"),
  enabled: words("enabled"),
  createdAt: words("createdat insertedat timestamp created ts at time datetime date"),
  updatedAt: words("updatedat modifiedat lastupdated updated"),
  triedAt: words("failedat attemptedat lastattemptat"),
  endedAt: words("executedat completedat processedat finishedat doneat attemptedat"),
  handle: words("handle username screenname nickname"),
  accountId: words(`accountid *accountid accountslug accountkey accountlabel profileid channelid pageid botid
    clientid client`),
  destination: words("groupid chatid subreddit boardid targetid"),
  label: words("*id *name *slug *handle *identifier *type brand group page board community"),
  person: words("targetuserid targetuser targetusername userid did username handle screenname profileurl"),
  author: words("author authorid authorname authorhandle authorusername commenter userid fromuser"),
  answer:
    words(`replytext *replytext replycontent replydraft *responsetext reply aireply generatedreply botreply
    draftreply suggestedreply finalreply`),
  comment: words("draftcomment commentdraft generatedcomment aicomment suggestedcomment finalcomment"),
  repliedTo: words("commentid *commentid mentionid"),
  answered: words("threadurl targeturl targetid targettweetid targetpostid targeturi"),
  written: words("postedat sentat repliedat commentedat ourcontent ourcomment ourtext"),
};

/** Words that only say that a column holds a time. */
export const TIME_WORDS = words("at on time date datetime timestamp ts utc");

/** First words that add nothing to a column's name. */
export const FILLERS = words("our my is was has");

/** First words that make a column someone else's, as in parent_post_id. */
export const NOT_OURS = words(
  "parent root source original their target reply in quote quoted thread image last previous http",
);
