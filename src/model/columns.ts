import type { Id } from "./id";
import type { PostStatus, RunStatus, Statuses } from "./statuses";

/** What each type of column is read as. Times are epoch milliseconds, and text is in NFC. */
export interface ColumnValues {
  id: Id;
  /** The id of a run. */
  link: Id;
  /** Compared trimmed and without case. */
  name: string;
  text: string;
  status: string;
  time: number;
  /** The time of something that was done, which cannot be in the future. */
  past: number;
  count: number;
}

export interface Column {
  type: keyof ColumnValues;
  /** A mapping must yield it, and no row may leave it empty. */
  required?: true;
  /** Fetched only for a check that needs it. */
  costly?: true;
  /** Where a bad value is a fault in some statuses only. */
  mattersIn?: readonly (RunStatus | PostStatus)[];
  /** Leads an index that keeps runs fast, with these columns after it. */
  index?: readonly string[];
  /** What other schemas call it, in lower case without separators, the likeliest first. */
  alias: string;
}

const ID = "id uuid uid pk";
const RUN_ID = "runid jobid executionid taskid jobrunid run job";
const LIVE = ["scheduled", "publishing", "published", "failed"] as const;

const status = {
  type: "status",
  required: true,
  index: [],
  alias: "status state outcome result",
} as const;
const platform = {
  type: "name",
  required: true,
  alias:
    "platform network provider provideridentifier platformname platformtype service socialnetwork site website channel",
} as const;
const account = {
  type: "name",
  alias: "account accountname accounthandle accountusername botusername profile",
} as const;
const error = {
  type: "text",
  alias:
    "error errormessage lasterror errormsg errortext failurereason failreason errors errordetails *error",
} as const;

function claim(plural: string, one: string): { type: "count"; costly: true; alias: string } {
  const alias = `${plural} ${one}count ${plural}count num${plural} n${plural} ${plural}made ${plural}sent ${plural}posted ${plural}published total${plural} stats${plural} ${plural}done`;
  return { type: "count", costly: true, alias };
}

/** Every column of every entity. The rows' types, reading, guessing and the default tables follow from it. */
export const COLUMNS = {
  runs: {
    id: { type: "id", required: true, alias: `${ID} ${RUN_ID}` },
    phase: {
      type: "text",
      required: true,
      alias:
        "phase phasename name jobname taskname job task workflow workflowname workflowtype workflowid step stage jobtype tasktype runtype script command type kind mode",
    },
    status,
    started_at: {
      type: "past",
      required: true,
      index: [],
      alias: "startedat starttime startat started start startedon beganat ranat executedat",
    },
    finished_at: {
      type: "past",
      mattersIn: ["ok", "failed", "skipped"],
      index: [],
      alias:
        "finishedat endedat completedat stoppedat endtime finishtime endat finished ended end finishedon",
    },
    comments: claim("comments", "comment"),
    replies: claim("replies", "reply"),
    follows: claim("follows", "follow"),
    posts: claim("posts", "post"),
    account,
    error,
  },
  engagements: {
    id: { type: "id", required: true, alias: ID },
    run_id: { type: "link", index: ["kind"], alias: RUN_ID },
    platform,
    account,
    kind: {
      type: "name",
      required: true,
      alias: "kind type action actiontype engagementtype interactiontype activitytype eventtype event verb",
    },
    target: {
      type: "text",
      costly: true,
      alias:
        "target targeturl targetid targeturi targettweetid targetpostid theircommentid threadurl inreplytoid originaltweetid sourcetweeturl posturl posturi postid tweetid mediaid url uri",
    },
    created_at: {
      type: "past",
      required: true,
      index: [],
      alias:
        "performedat occurredat happenedat executedat doneat sentat postedat publishedat processedat completedat interactiontime actiontime engagedat createdat insertedat timestamp created createdon ts at time datetime date",
    },
    status: { type: "status", alias: `${status.alias} success ok succeeded` },
    error,
  },
  posts: {
    id: { type: "id", required: true, alias: `${ID} postid` },
    run_id: { type: "link", index: ["status"], alias: RUN_ID },
    platform: { ...platform, mattersIn: LIVE },
    account,
    status,
    caption: {
      type: "text",
      costly: true,
      alias:
        "caption content text body message posttext postcontent tweettext drafttext contenttext *caption *content *text copy description title",
    },
    scheduled_at: {
      type: "time",
      mattersIn: LIVE,
      index: [],
      alias:
        "scheduledat scheduledfor schedul* publishat postat sendat due* publishdate publishtime publishon publishafter posttime postdate planned* slot* golive* fireat runat",
    },
    published_at: {
      type: "past",
      mattersIn: ["published"],
      index: [],
      alias:
        "publishedat postedat sentat published* posted* tweeted* uploadedat deliveredat *publishedat *postedat dateposted",
    },
    external_id: {
      type: "text",
      alias:
        "externalid remoteid *postid *mediaid *tweetid *videoid *pinid tootid releaseid posturn uri posturi permalink posturl *posturl tweeturl publishedurl externalurl",
    },
    error,
    attempts: {
      type: "count",
      mattersIn: ["scheduled", "publishing"],
      alias: "attempts attemptcount retries retrycount tries numattempts",
    },
  },
} as const satisfies Record<string, Record<string, Column>>;

export type Entity = keyof typeof COLUMNS;
export const ENTITIES = Object.keys(COLUMNS) as Entity[];

type Columns<Of extends Entity> = (typeof COLUMNS)[Of];

/** Such as "posts.caption". */
export type ColumnPath = { [Of in Entity]: `${Of}.${keyof Columns<Of> & string}` }[Entity];

type ValueOf<Of extends Entity, Spec> = Spec extends Column
  ? Spec["type"] extends "status"
    ? Statuses[Of] | null
    : ColumnValues[Spec["type"]] | (Spec extends { required: true } ? never : null)
  : never;

/** A row as it is read. A status is null for a word that we don't know, which bad-row reports. */
export type Row<Of extends Entity> = {
  -readonly [Name in keyof Columns<Of> as Columns<Of>[Name] extends { type: "link" } ? never : Name]: ValueOf<
    Of,
    Columns<Of>[Name]
  >;
};

export function columnsOf(entity: Entity): [string, Column][] {
  return Object.entries(COLUMNS[entity]);
}

export function columnNames(entity: Entity, which: (column: Column) => unknown = () => true): string[] {
  return columnsOf(entity).flatMap(([name, column]) => (which(column) ? name : []));
}
