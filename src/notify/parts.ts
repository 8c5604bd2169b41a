import { chatEntries, type Item, type Medium, type News, roomIn, sizeIn } from "../report/chat";

/** Divides what is due into messages, each of which is marked as delivered by itself. */
export type Split = (news: News) => Item[][];

/** Of 500 KB, the rest is for the heading and `text`. */
export const JSON_BYTES = 460_000;
const JSON_ITEMS = 500;

/** No one reads more in one go. To keep the rest due would drip stale alarms for weeks, so the last one counts it. */
const MOST_CHAT_MESSAGES = 10;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

export function jsonParts({ findings, resolved }: News): Item[][] {
  return pack<Item>([...findings, ...resolved], (item) => jsonBytes(item) + 1, JSON_BYTES, JSON_ITEMS);
}

/** The findings of one cause stay together, since they are one line. */
export function chatParts(news: News, medium: Medium): Item[][] {
  const parts = pack(chatEntries(news), ({ line }) => sizeIn(medium, line), roomIn(medium));
  const last = parts.splice(MOST_CHAT_MESSAGES - 1).flat();
  return (last.length > 0 ? [...parts, last] : parts).map((part) => part.flatMap(({ items }) => items));
}

function pack<Piece>(
  pieces: Piece[],
  sizeOf: (piece: Piece) => number,
  room: number,
  most = Number.POSITIVE_INFINITY,
): Piece[][] {
  const parts: Piece[][] = [];
  let used = 0;
  for (const piece of pieces) {
    const size = sizeOf(piece);
    const last = parts.at(-1);
    if (last && last.length < most && used + size <= room) {
      last.push(piece);
      used += size;
    } else {
      parts.push([piece]);
      used = size;
    }
  }
  return parts;
}
