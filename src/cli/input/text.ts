// From a file or standard input to blocks of whole lines.

import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { HyperboxesError } from "../../index";
import { fileError, lineError } from "../errors";

export const STANDARD_INPUT = "-";
export const GZIP_NAME = /\.gz$/i;
/** Keeps memory bounded when a file has no line ends, or a quote that never closes. */
export const MAX_ROW_LENGTH = 2 ** 25;
/** The layout of a file is judged from its first block, so a block needs some lines however long they are. */
const BLOCK_LINES = 32;
const FIRST_BLOCK_LENGTH = 2 ** 17;
/** Later blocks are shorter, so that their rows are done with before the garbage collector has to move them. */
const BLOCK_LENGTH = 2 ** 15;
const SPREADSHEET = /\.(xlsx?|xlsm|ods|numbers)$/i;
const ENCODING_FIX =
  'Save it as UTF-8, or name its encoding: --encoding windows-1252, or utf-16le for Excel\'s "Unicode text"';

/** Whole lines, each ending in "\n". */
export interface TextBlock {
  readonly text: string;
  readonly firstLine: number;
}

export function sourceName(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function openBytes(path: string): Readable {
  if (path === STANDARD_INPUT) return process.stdin;
  if (SPREADSHEET.test(path)) throw new HyperboxesError(`${path} is a workbook; save the sheet as CSV first`);
  const file = createReadStream(path);
  // Errors reach the reader through the stream that pipeline returns.
  return GZIP_NAME.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
}

async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* openBytes(path);
  } catch (error) {
    throw fileError("read", sourceName(path), error);
  }
}

/** Decodes chunks, turns every kind of line end into "\n", and counts the lines. */
class LineDecoder {
  line = 1;
  private endedInReturn = false;
  private readonly decoder: TextDecoder;

  constructor(
    private readonly source: string,
    encoding: string,
  ) {
    this.decoder = new TextDecoder(encoding, { fatal: true });
  }

  /** Without bytes, checks that the input did not end inside a character. */
  decode(bytes?: Uint8Array): string {
    let decoded: string;
    try {
      decoded = this.decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      // A chunk may begin inside a character, which is no fault.
      const marked = new TextDecoder(this.decoder.encoding).decode(bytes).replace(/^\uFFFD+/, "");
      throw this.notText(marked, "\uFFFD");
    }
    if (decoded.includes("\0")) throw this.notText(decoded, "\0");
    const text = this.unifyLineEnds(decoded);
    this.line += countLineEnds(text);
    return text;
  }

  private unifyLineEnds(decoded: string): string {
    const text = this.endedInReturn && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    if (decoded !== "") this.endedInReturn = decoded.endsWith("\r");
    return text.replace(/\r\n?/g, "\n");
  }

  private notText(text: string, mark: string): HyperboxesError {
    const before = this.unifyLineEnds(text.slice(0, Math.max(0, text.indexOf(mark))));
    const line = this.line + countLineEnds(before);
    const encoding = this.decoder.encoding.toUpperCase();
    return lineError(this.source, line, `these bytes are not ${encoding} text. ${ENCODING_FIX}`);
  }
}

export async function* readText(path: string, encoding: string): AsyncGenerator<TextBlock> {
  const decoder = new LineDecoder(sourceName(path), encoding);
  let pending = "";
  let firstLine = 1;
  let openLineLength = 0;
  for await (const bytes of readBytes(path)) {
    const text = decoder.decode(bytes);
    const end = text.lastIndexOf("\n") + 1;
    openLineLength = end > 0 ? text.length - end : openLineLength + text.length;
    if (openLineLength > MAX_ROW_LENGTH) {
      throw lineError(sourceName(path), decoder.line, `the line is over ${MAX_ROW_LENGTH} characters long`);
    }
    const leastLength = firstLine === 1 ? FIRST_BLOCK_LENGTH : BLOCK_LENGTH;
    if (end > 0 && pending.length + end >= leastLength && decoder.line - firstLine >= BLOCK_LINES) {
      yield { text: pending + text.slice(0, end), firstLine };
      [pending, firstLine] = [text.slice(end), decoder.line];
    } else {
      pending += text;
    }
  }
  pending += decoder.decode();
  if (pending !== "") yield { text: pending.endsWith("\n") ? pending : `${pending}\n`, firstLine };
}
