// Sends a command's product to its destination.

import { closeSync, openSync, writeFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { isatty } from "node:tty";
import { createGzip } from "node:zlib";
import { HyperboxesError } from "../../index";
import { fileError } from "../errors";
import { GZIP_NAME } from "../input/source";
import type { Destination } from "./destination";
import { printable } from "./layout";
import { print } from "./terminal";
import { writeWholeFile } from "./whole-file";

type Chunk = string | Uint8Array;
type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;

/** Files and pipes get the exact text, and a terminal gets none that it would obey. */
function forTerminal(chunk: Chunk): string {
  if (typeof chunk === "string") return printable(chunk);
  throw new HyperboxesError("Binary output cannot go to a terminal; give --out a file");
}

async function send(chunks: Chunks, destination: Destination): Promise<void> {
  const sendTo = async (descriptor: number) => {
    const isTerminal = isatty(descriptor);
    for await (const chunk of chunks) writeFileSync(descriptor, isTerminal ? forTerminal(chunk) : chunk);
  };
  if (destination.kind === "file") return writeWholeFile(destination, sendTo);
  if (destination.kind === "stream") {
    const { stream } = destination;
    for await (const chunk of chunks) await print(stream.isTTY ? forTerminal(chunk) : chunk, stream);
  } else if (destination.descriptor !== undefined) {
    await sendTo(destination.descriptor);
  } else {
    const descriptor = openSync(destination.name, "a");
    await sendTo(descriptor).finally(() => closeSync(descriptor));
  }
}

export async function writeOutput(destination: Destination, chunks: Chunks): Promise<void> {
  try {
    if (!GZIP_NAME.test(destination.name)) await send(chunks, destination);
    else await pipeline(chunks, createGzip(), (zipped: Chunks) => send(zipped, destination));
  } catch (error) {
    throw fileError("write", destination.name, error);
  }
}
