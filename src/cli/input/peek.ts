export interface Peeked<Item> {
  readonly first: Item;
  /** `first` and all that follows it. */
  readonly all: AsyncIterable<Item>;
}

/** Drops items up to the first that is wanted, and shows that one without using it up. */
export async function peek<Item>(
  items: AsyncGenerator<Item>,
  isWanted: (item: Item) => boolean,
): Promise<Peeked<Item> | undefined> {
  let next = await items.next();
  while (!next.done && !isWanted(next.value)) next = await items.next();
  if (next.done) return undefined;
  const first = next.value;
  async function* all(): AsyncGenerator<Item> {
    yield first;
    yield* items;
  }
  return { first, all: all() };
}
