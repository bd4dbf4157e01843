// From chunks of bytes to blocks of whole lines.

import { HyperboxesError } from "../core/errors";
import { lineError, type Origin } from "./errors";

/** Keeps memory bounded when a file has no line ends, or a quote that never closes. */
export const MAX_ROW_LENGTH = 2 ** 25;
/** The layout of a file is judged from its first block, so a block needs some lines however long they are. */
const BLOCK_LINES = 32;
const FIRST_BLOCK_LENGTH = 2 ** 17;
/** Later blocks are shorter, so that their rows are done with before the garbage collector has to move them. */
export const BLOCK_LENGTH = 2 ** 15;
const UTF_16_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** Whole lines, each ending in "\n". */
export interface TextBlock {
  readonly text: string;
  readonly firstLine: number;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Text has no zero bytes but for a stray one, and compressed data has one in 256. */
function looksBinary(head: Uint8Array): boolean {
  return head.filter((byte) => byte === 0).length > 1 + head.length / 1000;
}

/** Decodes chunks, turns every kind of line end into "\n", and counts the lines. */
class LineDecoder {
  line = 1;
  private endedInReturn = false;
  private readonly decoder: TextDecoder;

  constructor(
    private readonly origin: Origin,
    head: Uint8Array,
    given = "utf-8",
  ) {
    this.decoder = new TextDecoder(UTF_16_MARKS[head.subarray(0, 2).join()] ?? given, { fatal: true });
    if (looksBinary(head) && !this.decoder.encoding.startsWith("utf-16")) {
      throw new HyperboxesError(
        `${origin.source} is a binary file, such as an image or a workbook, and not text. Save the table as CSV; ` +
          `for UTF-16 text without a byte-order mark, give ${origin.wordOption("encoding", "utf-16le")}`,
      );
    }
  }

  /** Without bytes, checks that the input did not end inside a character. */
  decode(bytes?: Uint8Array): string {
    let decoded: string;
    try {
      decoded = this.decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      // A chunk may begin inside a character, which is no fault.
      const marked = new TextDecoder(this.decoder.encoding).decode(bytes).replace(/^\uFFFD+/, "");
      const fix = `name its encoding, as in ${this.origin.wordOption("encoding", "windows-1252")}`;
      const problem = `these bytes are not ${this.decoder.encoding.toUpperCase()} text`;
      throw this.errorAt(marked, "\uFFFD", `${problem}. Save the file as UTF-8, or ${fix}`);
    }
    if (decoded.includes("\0"))
      throw this.errorAt(decoded, "\0", "there is a zero byte, which no text has; remove it");
    const text = this.unifyLineEnds(decoded);
    this.line += countLineEnds(text);
    return text;
  }

  private unifyLineEnds(decoded: string): string {
    const text = this.endedInReturn && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    if (decoded !== "") this.endedInReturn = decoded.endsWith("\r");
    return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }

  private errorAt(text: string, mark: string, problem: string): HyperboxesError {
    const before = this.unifyLineEnds(text.slice(0, Math.max(0, text.indexOf(mark))));
    return lineError(this.origin, this.line + countLineEnds(before), problem);
  }
}

export class BlockReader {
  private decoder: LineDecoder | undefined;
  private pending = "";
  private firstLine = 1;
  private openLineLength = 0;

  constructor(
    private readonly origin: Origin,
    private readonly encoding: string | undefined,
  ) {}

  /** Undefined until there is enough for a block. */
  read(bytes: Uint8Array): TextBlock | undefined {
    this.decoder ??= new LineDecoder(this.origin, bytes, this.encoding);
    const text = this.decoder.decode(bytes);
    const { pending, firstLine } = this;
    const { line } = this.decoder;
    const end = text.lastIndexOf("\n") + 1;
    this.openLineLength = end > 0 ? text.length - end : this.openLineLength + text.length;
    if (this.openLineLength > MAX_ROW_LENGTH)
      throw lineError(this.origin, line, `the line is over ${MAX_ROW_LENGTH} characters long`);
    const leastLength = firstLine === 1 ? FIRST_BLOCK_LENGTH : BLOCK_LENGTH / 2;
    if (end === 0 || pending.length + end < leastLength || line - firstLine < BLOCK_LINES) {
      this.pending += text;
      return undefined;
    }
    this.pending = text.slice(end);
    this.firstLine = line;
    return { text: pending + text.slice(0, end), firstLine };
  }

  end(): TextBlock | undefined {
    const text = this.pending + (this.decoder?.decode() ?? "");
    if (text === "") return undefined;
    return { text: text.endsWith("\n") ? text : `${text}\n`, firstLine: this.firstLine };
  }
}
