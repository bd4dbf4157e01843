import type { Samples } from "../contract/prediction";
import { Cache, isOutOfMemory } from "./cache";
import type { Exports } from "./exports.generated";
import type { Pointer } from "./instance";

export type Words = Int32Array | Float32Array;
export type Pointers<Arrays> = { -readonly [At in keyof Arrays]: Pointer };
export type ViewOf<Values> = new (buffer: ArrayBuffer, offset: number, length: number) => Values;

/**
 * The instance's memory: a cache of indexes at the bottom, and above it the scratch of one call.
 * Models own their data, so anything here can be dropped and built again.
 */
export class Workspace {
  readonly cache: Cache;
  private ints = new Int32Array();
  private floats = new Float32Array();

  constructor(readonly wasm: Exports) {
    this.cache = new Cache(wasm);
  }

  /**
   * Runs `work` and frees its scratch. It may add to the cache only before it reserves any.
   * If memory runs out the cache is emptied, and work that `isRepeatable` starts again.
   */
  borrow<Result>(work: () => Result, isRepeatable = true): Result {
    const { wasm, cache } = this;
    const position = wasm.mark() >>> 0;
    const isOutermost = position === cache.end;
    const hadEntries = cache.size > 0;
    try {
      return work();
    } catch (error) {
      if (!isOutOfMemory(error) || !isOutermost) throw error;
      cache.clear();
      if (!isRepeatable || !hadEntries) throw error;
    } finally {
      wasm.release(isOutermost ? cache.end : position);
    }
    return this.borrow(work);
  }

  write(pointer: Pointer, words: Words): Pointer {
    this.refreshViews();
    // An array from a worker may belong to another realm, where `instanceof` is false.
    (words[Symbol.toStringTag] === "Int32Array" ? this.ints : this.floats).set(words, pointer >>> 2);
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

  /** The fields of an AssemblyScript class, in the order of their declaration. */
  uploadRecord(...fields: number[]): Pointer {
    const pointer = this.wasm.reserve(4 * fields.length);
    this.refreshViews();
    for (let index = 0; index < fields.length; index++) this.ints[(pointer >>> 2) + index] = fields[index];
    return pointer;
  }

  uploadAll<Arrays extends Words[]>(...arrays: Arrays): Pointers<Arrays> {
    return arrays.map((words) => this.upload(words)) as Pointers<Arrays>;
  }

  uploadBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Pointer {
    const pointer = this.wasm.reserve(byteLength);
    this.view(Uint8Array, pointer, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return pointer;
  }

  /** The whole memory, valid until it grows. */
  get views(): { ints: Int32Array; floats: Float32Array } {
    this.refreshViews();
    return { ints: this.ints, floats: this.floats };
  }

  /** Valid until the memory grows. */
  view<Values>(View: ViewOf<Values>, pointer: Pointer, count: number): Values {
    return new View(this.wasm.memory.buffer, pointer >>> 0, count);
  }

  read<Values extends { slice(): Values }>(View: ViewOf<Values>, pointer: Pointer, count: number): Values {
    return this.view(View, pointer, count).slice();
  }

  uploadSamples({ rows, lower, upper }: Samples): Pointer {
    const lowerCopy = this.upload(lower);
    return this.uploadRecord(rows, lowerCopy, upper === lower ? lowerCopy : this.upload(upper));
  }

  /** Growing the memory empties its views. */
  private refreshViews(): void {
    if (this.ints.length > 0) return;
    this.ints = new Int32Array(this.wasm.memory.buffer);
    this.floats = new Float32Array(this.wasm.memory.buffer);
  }
}
