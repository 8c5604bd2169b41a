import { groupBy } from "../common/collections";
import type { Entity } from "../model/columns";
import { type OwnWords, vocabularyOf } from "../model/statuses";
import type { TableInfo } from "../source/catalogue";
import type { Session } from "../source/session";
import { explainClashes } from "./clashes";
import type { Draft } from "./draft";
import { Evidence } from "./evidence";
import { guessEngagements, withOtherKinds } from "./guess-engagements";
import { guessPosts, withTwins } from "./guess-posts";
import { guessRuns, linkToRuns } from "./guess-runs";
import { faultOf, isDefaultShape, selectOf } from "./select";
import { mayBeActivity } from "./subjects";
import { listTables } from "./tables";

export interface Guess {
  entity: Entity;
  /** False where no table fits. */
  select: string | false;
  /** The table of the entity's name needs no mapping. */
  isDefault: boolean;
  statuses: OwnWords;
  /** What could not be worked out. */
  doubts: string[];
}

interface Choice<Kind extends Draft> {
  /** The tables that are read together, or none. */
  parts: Kind[];
  /** What became of the other candidates. */
  doubts: string[];
}

/** Posts come first, because a table that hangs off them holds neither runs nor our own comments. */
export async function guessMappings(session: Session, catalogue: TableInfo[]): Promise<Guess[]> {
  const evidence = new Evidence(session);
  const tables = listTables(catalogue).filter(mayBeActivity);
  const posts = await choose(session, await guessPosts(tables, evidence), withTwins);
  const ownPosts = posts.parts.flatMap((part) => part.tables);
  const engagements = await choose(
    session,
    await guessEngagements(tables, ownPosts, evidence),
    withOtherKinds,
  );
  const runs = await choose(session, await guessRuns(tables, ownPosts, evidence));
  if (runs.parts[0]) await linkToRuns(runs.parts[0], engagements.parts, posts.parts);
  return [guessOf("runs", runs), guessOf("engagements", engagements), guessOf("posts", posts)];
}

/** Takes the likeliest draft that is complete and passes its trial. */
async function choose<Kind extends Draft>(
  session: Session,
  drafts: Kind[],
  combine = (best: Kind, _others: Kind[]): Kind[] => [best],
): Promise<Choice<Kind>> {
  const [sound, faults]: [Kind[], [Kind, string][]] = [[], []];
  for (const draft of drafts.sort((a, b) => b.score - a.score)) {
    const { lacking } = draft;
    const fault = lacking[0]
      ? `has no column for ${lacking.join(", ")}`
      : await faultOf(session, selectOf([draft]));
    if (fault) faults.push([draft, `${draft.table.sql} may hold ${draft.entity}, but ${fault}`]);
    else sound.push(draft);
  }
  const [best, ...others] = sound;
  const doubts = faults.flatMap(([{ score }, fault]) => (best && score < best.score ? [] : fault));
  if (!best) return { parts: [], doubts };
  const together = combine(best, others);
  const parts = together.length > 1 && (await faultOf(session, selectOf(together))) ? [best] : together;
  for (const part of parts) await explainClashes(part);
  const rivals = others.filter(({ table }) => !parts.some(({ tables }) => tables.includes(table)));
  if (rivals.length > 0) {
    doubts.push(
      `${rivals.map(({ table }) => table.sql).join(", ")} may hold ${best.entity} too; ${best.table.sql} was chosen`,
    );
  }
  return { parts, doubts };
}

function guessOf(entity: Entity, { parts, doubts }: Choice<Draft>): Guess {
  const builtIn = vocabularyOf(entity, []);
  const meanings = [...new Map(parts.flatMap((part) => [...part.meanings]))];
  const unknown = meanings.flatMap(([word, meaning]) => (meaning ? [] : word));
  const taught = meanings.filter(([word, meaning]) => meaning && meaning !== builtIn.get(word));
  const statuses = [...groupBy(taught, ([, meaning]) => meaning)].map(([status, list]) => [
    status,
    list.map(([word]) => word),
  ]);
  return {
    entity,
    select: parts.length > 0 && selectOf(parts),
    isDefault: parts.length > 0 && isDefaultShape(parts),
    statuses: Object.fromEntries(statuses),
    doubts: [
      ...parts.flatMap((part) => part.doubts),
      ...doubts,
      ...(unknown.length > 0
        ? [`say under [source.statuses.${entity}] what these mean: ${unknown.join(", ")}`]
        : []),
    ],
  };
}
