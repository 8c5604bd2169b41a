import type { Entity } from "../model/rows";

// Names in lower case without separators, the likeliest first.

const words = (list: string): string[] => list.split(" ");

/** Words, in the singular, that mark a table as holding an entity. */
export const TABLE_WORDS: Record<Entity, string[]> = {
  runs: words("run job execution task"),
  engagements: words("engagement interaction action activity comment reply follow like"),
  posts: words("publication post tweet toot queue"),
};

/** Tables of one kind of engagement each. */
export const KIND_WORDS = words("comment reply follow like");

/** Platforms that a table's name gives away. */
export const PLATFORM_OF_WORD: Record<string, string> = { tweet: "x", toot: "mastodon" };

/** Columns that hold 1 for a published post, in place of a status. */
export const POSTED_FLAGS = words("posted published sent isposted ispublished issent");

/** Columns that mark rows which the automation itself ignores. */
export const IGNORED_FLAGS = words("deletedat isdeleted deleted isdryrun dryrun");

const count = (plural: string, one: string): string[] =>
  words(
    `${plural} ${one}count ${plural}count num${plural} n${plural} ${plural}made ${plural}sent ${plural}posted total${plural}`,
  );

const shared = {
  id: words("id uuid uid pk"),
  status: words("status state outcome result"),
  platform: words("platform network provider service socialnetwork site channel"),
  account: words("account accountname accountid handle username screenname profile"),
  run_id: words("runid jobid executionid taskid jobrunid run job"),
};

export const COLUMN_WORDS: Record<Entity, Record<string, string[]>> = {
  runs: {
    ...shared,
    id: [...shared.id, ...shared.run_id],
    phase: words(
      "phase phasename name jobname taskname job task workflow workflowname workflowid step stage jobtype type kind",
    ),
    started_at: words(
      "startedat starttime startat started start startedon beganat ranat runat createdat timestamp",
    ),
    finished_at: words(
      "finishedat endedat completedat stoppedat endtime finishtime endat finished ended end finishedon",
    ),
    comments: count("comments", "comment"),
    replies: count("replies", "reply"),
    follows: count("follows", "follow"),
    posts: [...count("posts", "post"), "postspublished"],
  },
  engagements: {
    ...shared,
    kind: words("kind type action actiontype engagementtype interactiontype activitytype verb"),
    created_at: words(
      "createdat performedat occurredat happenedat executedat doneat sentat likedat followedat repliedat commentedat timestamp created ts at time date",
    ),
    target: words("target targeturl targetid targeturi targetuser posturl url uri"),
  },
  posts: {
    ...shared,
    id: [...shared.id, "postid"],
    caption: words("caption content text body message"),
    scheduled_at: words(
      "scheduledat scheduledfor scheduledtime scheduleddate publishat postat sendat dueat publishdate",
    ),
    published_at: words("publishedat postedat sentat tweetedat publishedtime postedtime publishedon"),
    external_id: words(
      "externalid remoteid remotepostid platformpostid platformid tweetid providerid uri permalink",
    ),
    error: words("error errormessage lasterror errormsg errortext failurereason failreason"),
  },
};
