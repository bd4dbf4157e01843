// The bytes of a model file: a header, a JSON document, and the typed arrays that it refers to.
// docs/model-file.md describes the layout.

// Jest's jsdom environment has no TextEncoder or TextDecoder.
import utf8 from "@protobufjs/utf8";
import CRC32 from "crc-32";
import { HyperboxesError, plural, show } from "../core/errors";

const FORMAT_VERSION = 2;

const MAGIC = [0x89, 0x48, 0x42, 0x58];
const VERSION_AT = 4;
const CHECKSUM_AT = 8;
const LENGTH_AT = 12;
const JSON_LENGTH_AT = 16;
const HEADER_BYTES = 20;
const ALIGNMENT = 4;
const MAX_FILE_BYTES = 2 ** 31 - 1;

const ARRAY_TYPES = { u8: Uint8Array, u16: Uint16Array, i32: Int32Array, f32: Float32Array };
type ArrayType = keyof typeof ARRAY_TYPES;
export type StoredArray = Uint8Array | Uint16Array | Int32Array | Float32Array;

function aligned(offset: number): number {
  return Math.ceil(offset / ALIGNMENT) * ALIGNMENT;
}

function checksumOf(file: Uint8Array): number {
  return CRC32.buf(file.subarray(LENGTH_AT)) >>> 0;
}

function fileError(message: string): HyperboxesError {
  return new HyperboxesError(message, { code: "invalid-file" });
}

export function corrupt(cause: string): HyperboxesError {
  return fileError(`The model file is corrupt: ${cause}`);
}

export function pack(document: object): Uint8Array<ArrayBuffer> {
  const arrays: [StoredArray, number][] = [];
  let arrayBytes = 0;
  const json = JSON.stringify(document, (_, value) => {
    if (typeof value === "bigint") return { $: String(value) };
    if (!ArrayBuffer.isView(value)) return value;
    const array = value as StoredArray;
    // By name, since a worker's arrays may belong to another realm, where `instanceof` is false.
    const type = Object.entries(ARRAY_TYPES).find(([, { name }]) => name === array[Symbol.toStringTag])?.[0];
    const offset = arrayBytes;
    arrays.push([array, offset]);
    arrayBytes += aligned(array.byteLength);
    return { $: [type, offset, array.length] };
  });
  const jsonBytes = utf8.length(json);
  const arraysAt = aligned(HEADER_BYTES + jsonBytes);
  if (arraysAt + arrayBytes > MAX_FILE_BYTES) {
    throw new HyperboxesError(
      `The model needs ${arraysAt + arrayBytes} bytes; a file holds ${MAX_FILE_BYTES} at most`,
    );
  }
  const file = new Uint8Array(arraysAt + arrayBytes);
  file.set(MAGIC);
  utf8.write(json, file, HEADER_BYTES);
  for (const [{ buffer, byteOffset, byteLength }, offset] of arrays) {
    file.set(new Uint8Array(buffer, byteOffset, byteLength), arraysAt + offset);
  }
  const header = new DataView(file.buffer);
  header.setUint32(VERSION_AT, FORMAT_VERSION, true);
  header.setUint32(LENGTH_AT, file.length, true);
  header.setUint32(JSON_LENGTH_AT, jsonBytes, true);
  header.setUint32(CHECKSUM_AT, checksumOf(file), true);
  return file;
}

export function bytesOf(source: unknown): Uint8Array {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (Object.prototype.toString.call(source).endsWith("ArrayBuffer]"))
    return new Uint8Array(source as ArrayBuffer);
  throw fileError(
    `load was given ${show(source)}; expected the model's bytes, as a Uint8Array or ArrayBuffer`,
  );
}

function checkHeader(file: Uint8Array): DataView {
  if (MAGIC.some((byte, at) => at < file.length && file[at] !== byte)) {
    const hex = (bytes: Iterable<number>) =>
      Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
    throw fileError(
      `This is not a hyperboxes model file: it starts with ${hex(file.subarray(0, MAGIC.length))}; expected ${hex(MAGIC)}`,
    );
  }
  const truncated = (expected: string) =>
    fileError(`The model file is truncated: it has ${plural(file.length, "byte")}; expected ${expected}`);
  if (file.length < HEADER_BYTES) throw truncated(`at least ${HEADER_BYTES}`);
  const header = new DataView(file.buffer, file.byteOffset, HEADER_BYTES);
  const version = header.getUint32(VERSION_AT, true);
  if (version > FORMAT_VERSION) {
    throw new HyperboxesError(
      `The model file is newer than this release: it has format version ${version}, ` +
        `and this one reads up to ${FORMAT_VERSION}. Upgrade hyperboxes`,
      { code: "newer-file" },
    );
  }
  if (version === 0) throw corrupt("its format version is 0");
  const length = header.getUint32(LENGTH_AT, true);
  if (file.length < length) throw truncated(String(length));
  if (file.length > length) throw corrupt(`it has ${file.length} bytes; its header says ${length}`);
  if (checksumOf(file) !== header.getUint32(CHECKSUM_AT, true)) throw corrupt("its checksum does not match");
  return header;
}

/** Arrays must follow one another, so together they can never be larger than the file. */
function arrayReader(section: Uint8Array): (reference: unknown) => StoredArray {
  let cursor = 0;
  return (reference) => {
    const [type, offset, length] = Array.isArray(reference) ? reference : [];
    const View = Object.hasOwn(ARRAY_TYPES, type) ? ARRAY_TYPES[type as ArrayType] : undefined;
    const end = cursor + length * (View?.BYTES_PER_ELEMENT ?? 0);
    if (!View || offset !== cursor || !Number.isInteger(length) || length < 0 || end > section.length) {
      throw new Error(`the array ${show(reference)} does not fit the file`);
    }
    cursor = aligned(end);
    return new View(section.slice(offset, end).buffer);
  };
}

/** Replaces the references in place, which is several times as quick as a reviver. */
function withArrays(value: unknown, readArray: (reference: unknown) => StoredArray): unknown {
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++)
      if (typeof value[at] === "object") value[at] = withArrays(value[at], readArray);
    return value;
  }
  const names = Object.keys(value);
  if (names.length === 1 && Array.isArray(fields.$)) return readArray(fields.$);
  if (names.length === 1 && typeof fields.$ === "string") return BigInt(fields.$);
  for (const name of names) fields[name] = withArrays(fields[name], readArray);
  return value;
}

/** The document, with copies of its arrays in place. Its shape is not checked. */
export function unpack(source: unknown): unknown {
  const file = bytesOf(source);
  const jsonEnd = HEADER_BYTES + checkHeader(file).getUint32(JSON_LENGTH_AT, true);
  const readArray = arrayReader(file.subarray(aligned(jsonEnd)));
  try {
    return withArrays(JSON.parse(utf8.read(file, HEADER_BYTES, Math.min(jsonEnd, file.length))), readArray);
  } catch (error) {
    throw corrupt(error instanceof Error ? error.message : String(error));
  }
}
