// From whatever holds a file to chunks of its bytes, unzipped.

import { HyperboxesError, show } from "../core/errors";
import type { Origin } from "./errors";
import { BLOCK_LENGTH } from "./text";

/** A file's text, its bytes, a `File` or `Blob`, or a stream of its bytes, such as `response.body` or one of Node's. */
export type CsvSource = string | Uint8Array | ArrayBuffer | Blob | ByteStream;
type ByteStream = ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

const GZIP_MAGIC = "31,139";

export function bytesOf(source: unknown): Uint8Array {
  if (typeof source === "string") return new TextEncoder().encode(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (String(source) === "[object ArrayBuffer]") return new Uint8Array(source as ArrayBuffer);
  throw new HyperboxesError(`The CSV source is ${show(source)}; expected text or bytes`);
}

export function isGzipped(head: Uint8Array): boolean {
  return head.subarray(0, 2).join() === GZIP_MAGIC;
}

/** Safari's streams are not iterable. */
async function* drain(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Gives pieces of one length however the chunks arrive, so that what is read never depends on that. */
async function* evenly(chunks: AsyncIterable<unknown> | Iterable<unknown>): AsyncGenerator<Uint8Array> {
  let piece = new Uint8Array(BLOCK_LENGTH);
  let filled = 0;
  for await (const chunk of chunks) {
    for (let bytes = bytesOf(chunk); bytes.length > 0; ) {
      const taken = bytes.subarray(0, BLOCK_LENGTH - filled);
      piece.set(taken, filled);
      filled += taken.length;
      bytes = bytes.subarray(taken.length);
      if (filled < BLOCK_LENGTH) continue;
      yield piece;
      [piece, filled] = [new Uint8Array(BLOCK_LENGTH), 0];
    }
  }
  if (filled > 0) yield piece.subarray(0, filled);
}

async function* gunzip({ source }: Origin, head: Uint8Array, rest: AsyncIterable<Uint8Array>) {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  let sourceError: unknown;
  // A failed write shows on the readable side. Each is awaited, since Node's `pipeThrough` reads far ahead.
  const write = (bytes: Uint8Array) =>
    writer.write(bytes as Uint8Array<ArrayBuffer>).then(
      () => true,
      () => false,
    );
  async function feed(): Promise<void> {
    try {
      if (await write(head)) for await (const piece of rest) if (!(await write(piece))) break;
    } catch (error) {
      sourceError = error;
      return writer.abort(error);
    }
    await writer.close();
  }
  feed().catch(() => {});
  try {
    yield* drain(readable);
  } catch (cause) {
    throw sourceError ?? new HyperboxesError(`Cannot read ${source}: it is not a whole gzip file`, { cause });
  }
}

export class ByteReader {
  /** Undefined for a stream. */
  readonly size: number | undefined;
  /** Counted before unzipping. */
  bytesRead = 0;
  private readonly chunks: AsyncIterable<unknown> | Iterable<unknown>;

  constructor(
    private readonly origin: Origin,
    source: CsvSource,
  ) {
    const holder = Object(source);
    if ("getReader" in holder) this.chunks = drain(holder);
    else if (Symbol.asyncIterator in holder) this.chunks = holder;
    else if ("stream" in holder) [this.chunks, this.size] = [drain(holder.stream()), holder.size];
    else {
      const bytes = bytesOf(source);
      [this.chunks, this.size] = [[bytes], bytes.length];
    }
  }

  async *pieces(): AsyncGenerator<Uint8Array> {
    const stored = this.counted();
    try {
      const { done, value: head } = await stored.next();
      if (done) return;
      if (isGzipped(head)) return yield* evenly(gunzip(this.origin, head, stored));
      yield head;
      yield* stored;
    } finally {
      // Not awaited: unzipping reads ahead, and may be waiting on a pipe.
      stored.return(undefined).catch(() => {});
    }
  }

  private async *counted(): AsyncGenerator<Uint8Array> {
    for await (const piece of evenly(this.chunks)) {
      this.bytesRead += piece.length;
      yield piece;
    }
  }
}
