import { HyperboxesError } from "../../errors";
import type { Bounds, Samples } from "../contract";
import type { Exports, Pointer } from "./instance";

export type Words = Int32Array | Float32Array;
type ViewOf<Values> = new (buffer: ArrayBuffer, offset: number, length: number) => Values;

/** The cache is emptied when it holds more than this, and more than three times its largest entry. */
const CACHE_BYTES = 32 * 2 ** 20;
/** Extensions are not counted in that. Those that can be done without stop at this size. */
const EXTENSION_BYTES = 128 * 2 ** 20;

/**
 * The instance's memory: a cache of indexes at the bottom, and above it the scratch of one call.
 * Models own their data, so anything here can be dropped and built again.
 */
export class Workspace {
  /** Pointers that `keep` gave out are valid until this changes. */
  generation = 0;
  private readonly base: Pointer;
  private largestEntry = 0;
  private extendedBytes = 0;
  private ints = new Int32Array();
  private floats = new Float32Array();

  constructor(readonly wasm: Exports) {
    this.base = wasm.mark() >>> 0;
  }

  /** Runs `work` and frees all that it reserved. */
  borrow<Result>(work: () => Result): Result {
    const position = this.wasm.mark();
    try {
      return work();
    } finally {
      this.wasm.release(position);
    }
  }

  /** Runs `build` and keeps all that it reserved. Never call it from inside `borrow`. */
  keep<Result>(build: () => Result): Result {
    if (this.usedBytes() - this.extendedBytes > Math.max(CACHE_BYTES, 3 * this.largestEntry)) this.empty();
    const before = this.usedBytes();
    try {
      const result = build();
      this.largestEntry = Math.max(this.largestEntry, this.usedBytes() - before);
      return result;
    } catch (error) {
      this.empty();
      if (before === 0) throw error;
      return this.keep(build);
    }
  }

  get hasRoomToSpare(): boolean {
    return this.extendedBytes < EXTENSION_BYTES;
  }

  /** Adds to a kept entry, and returns the bytes added. That only saves time, so running out of memory is no error. */
  extend(build: () => void): number {
    const before = this.usedBytes();
    try {
      build();
    } catch (error) {
      this.wasm.release(this.base + before);
      if (!(error instanceof HyperboxesError)) throw error;
    }
    const added = this.usedBytes() - before;
    this.extendedBytes += added;
    return added;
  }

  write(pointer: Pointer, words: Words): Pointer {
    this.refreshViews();
    (words instanceof Int32Array ? this.ints : this.floats).set(words, pointer >>> 2);
    return pointer;
  }

  /** For short arrays, where making a view or a new array would cost more than the copy. */
  readInto(target: Float32Array, pointer: Pointer): Float32Array {
    this.refreshViews();
    const { floats } = this;
    for (let index = 0; index < target.length; index++) target[index] = floats[(pointer >>> 2) + index];
    return target;
  }

  readList(pointer: Pointer, count: number): number[] {
    this.refreshViews();
    const list: number[] = [];
    for (let index = 0; index < count; index++) list.push(this.ints[(pointer >>> 2) + index]);
    return list;
  }

  upload(words: Words): Pointer {
    return this.write(this.wasm.reserve(words.byteLength), words);
  }

  read<Values extends { slice(): Values }>(View: ViewOf<Values>, pointer: Pointer, count: number): Values {
    return new View(this.wasm.memory.buffer, pointer >>> 0, count).slice();
  }

  uploadSamples({ rows, lower, upper }: Samples): Pointer {
    const lowerCopy = this.upload(lower);
    return this.wasm.describeSamples(rows, lowerCopy, upper === lower ? lowerCopy : this.upload(upper));
  }

  /** Reads V followed by W. */
  readBounds(pointer: Pointer, cells: number): Bounds {
    return {
      lower: this.read(Float32Array, pointer, cells),
      upper: this.read(Float32Array, pointer + 4 * cells, cells),
    };
  }

  /** Growing the memory empties its views. */
  private refreshViews(): void {
    if (this.ints.length > 0) return;
    this.ints = new Int32Array(this.wasm.memory.buffer);
    this.floats = new Float32Array(this.wasm.memory.buffer);
  }

  private usedBytes(): number {
    return (this.wasm.mark() >>> 0) - this.base;
  }

  private empty(): void {
    this.wasm.release(this.base);
    this.largestEntry = 0;
    this.extendedBytes = 0;
    this.generation++;
  }
}
