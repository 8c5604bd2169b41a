export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entry(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The map's value for the key, made on first use. */
export function entry<Key, Value>(map: Map<Key, Value>, key: Key, make: (key: Key) => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make(key);
    map.set(key, value);
  }
  return value;
}

export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? entry(known, key, compute);
}

/** Orders by code unit, so that no result depends on the host's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** How many of the sorted numbers are at most `limit`. */
export function countUpTo(sorted: Pick<number[], "length" | "at">, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted.at(middle) as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
