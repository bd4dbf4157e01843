import { HyperboxesError } from "../../core/errors";
import type { Exports } from "./exports.generated";

const MIB = 2 ** 20;
/** An entry that is not used while this many bytes are built for others is evicted. */
const FIRST_LIFETIME = 32 * MIB;
/** Above this, the least recently used entries are evicted whatever their lifetime. */
const MOST_BYTES = 1024 * MIB;
/** Extensions that can be done without stop at these sizes: of one entry's extensions, and of the whole cache. */
const MOST_EXTENSION_BYTES = 128 * MIB;
const MOST_BYTES_FOR_EXTENSIONS = 768 * MIB;
const BYTES_BETWEEN_EVICTIONS = 4 * MIB;
const LEAST_GAP = MIB / 16;
const ADDRESS_LIMIT = 2 ** 32;

interface Extent {
  start: number;
  end: number;
}

/** It outlives its eviction, so that an owner that comes back shows how long it should have stayed. */
export interface Entry<Value = unknown> {
  /** Null while it is evicted. */
  value: Value | null;
  extents: Extent[];
  extensionBytes: number;
  /** Both are counted in bytes built, so an idle program evicts nothing. */
  lastUse: number;
  lifetime: number;
}

export type Kept<Value> = Entry<Value> & { value: Value };

/** Holds an entry for as long as its owner lives. */
export type Entries<Owner extends object, Value> = WeakMap<Owner, Entry<Value>>;

function bytesOf(extents: readonly Extent[]): number {
  return extents.reduce((total, { start, end }) => total + end - start, 0);
}

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof HyperboxesError && error.code === "out-of-memory";
}

/** The indexes at the bottom of the memory. They hold pointers and cannot move, so new ones fill the gaps. */
export class Cache {
  /** Where the last entry ends, and scratch begins. */
  end: number;
  /** In all resident entries. */
  bytes = 0;
  private readonly base: number;
  private readonly residents = new Set<Entry>();
  private gaps: Extent[] = [];
  private bytesBuilt = 0;
  private nextEviction = BYTES_BETWEEN_EVICTIONS;
  // Some edge runtimes have no finalizers. Nor do they run in a synchronous loop, so lifetimes are the bound.
  private readonly finalizers = globalThis.FinalizationRegistry
    ? new FinalizationRegistry<Entry>((entry) => this.evict(entry))
    : undefined;

  constructor(private readonly wasm: Exports) {
    this.base = this.end = wasm.mark() >>> 0;
  }

  get size(): number {
    return this.residents.size;
  }

  hasRoomToExtend({ extensionBytes }: Entry): boolean {
    return this.bytes < MOST_BYTES_FOR_EXTENSIONS && extensionBytes < MOST_EXTENSION_BYTES;
  }

  /** The owner's entry. If it is not resident, `build` makes its value, and all that it reserves is kept. */
  keep<Owner extends object, Value>(
    entries: Entries<Owner, Value>,
    owner: Owner,
    expectedBytes: () => number,
    build: () => Value,
  ): Kept<Value> {
    const entry = entries.get(owner) ?? {
      value: null,
      extents: [],
      extensionBytes: 0,
      lastUse: this.bytesBuilt,
      lifetime: 0,
    };
    if (entry.value === null) {
      entry.lifetime = Math.max(FIRST_LIFETIME, entry.lifetime, 2 * (this.bytesBuilt - entry.lastUse));
      entry.value = this.place(entry, expectedBytes(), build);
      entries.set(owner, entry);
      this.residents.add(entry);
      this.finalizers?.register(owner, entry, entry);
    }
    entry.lastUse = this.bytesBuilt;
    return entry as Kept<Value>;
  }

  /** Adds to an entry, and returns the bytes added. That only saves time, so running out of memory is no error. */
  extend(entry: Entry, expectedBytes: number, build: () => void): number {
    const before = this.bytesBuilt;
    try {
      this.place(entry, expectedBytes, build);
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
    }
    entry.extensionBytes += this.bytesBuilt - before;
    return this.bytesBuilt - before;
  }

  clear(): void {
    for (const entry of this.residents) this.evict(entry);
    this.findGaps();
  }

  /** `build` runs again at the end of the cache if it overflows a gap. */
  private place<Value>(entry: Entry, expectedBytes: number, build: () => Value): Value {
    if (this.bytesBuilt >= this.nextEviction) this.evictUnused(entry);
    const at = this.gaps.findIndex(({ start, end }) => end - start >= Math.max(LEAST_GAP, expectedBytes));
    if (at >= 0) {
      try {
        return this.buildIn(this.gaps[at], entry, build);
      } catch (error) {
        if (!isOutOfMemory(error)) throw error;
        this.gaps.splice(at, 1);
      }
    }
    return this.buildIn({ start: this.end, end: ADDRESS_LIMIT }, entry, build);
  }

  private buildIn<Value>(gap: Extent, entry: Entry, build: () => Value): Value {
    const { wasm } = this;
    const { start } = gap;
    wasm.confine(start, gap.end);
    try {
      const value = build();
      gap.start = wasm.mark() >>> 0;
      const last = entry.extents.at(-1);
      if (last?.end === start) last.end = gap.start;
      else entry.extents.push({ start, end: gap.start });
      this.bytes += gap.start - start;
      this.bytesBuilt += gap.start - start;
      entry.lastUse = this.bytesBuilt;
      this.end = Math.max(this.end, gap.start);
      return value;
    } finally {
      wasm.confine(this.end, ADDRESS_LIMIT);
    }
  }

  private evictUnused(inUse: Entry): void {
    let bytes = bytesOf(inUse.extents);
    for (const entry of [...this.residents].sort((a, b) => b.lastUse - a.lastUse)) {
      if (entry === inUse) continue;
      const isExpired = this.bytesBuilt - entry.lastUse > entry.lifetime;
      if (!isExpired) bytes += bytesOf(entry.extents);
      if (isExpired || bytes > MOST_BYTES) this.evict(entry);
    }
    this.findGaps();
  }

  private evict(entry: Entry): void {
    this.residents.delete(entry);
    this.finalizers?.unregister(entry);
    this.bytes -= bytesOf(entry.extents);
    entry.value = null;
    entry.extents = [];
    entry.extensionBytes = 0;
    this.nextEviction = 0;
  }

  private findGaps(): void {
    const used = [...this.residents].flatMap(({ extents }) => extents).sort((a, b) => a.start - b.start);
    this.gaps = [];
    this.end = this.base;
    for (const { start, end } of used) {
      if (start - this.end >= LEAST_GAP) this.gaps.push({ start: this.end, end: start });
      this.end = Math.max(this.end, end);
    }
    this.nextEviction = this.bytesBuilt + BYTES_BETWEEN_EVICTIONS;
  }
}
