// Jest's jsdom environment has no TextEncoder or TextDecoder. URI escapes are UTF-8 too, but slower.

export function encodeUtf8(text: string): Uint8Array {
  if (globalThis.TextEncoder) return new TextEncoder().encode(text);
  return Uint8Array.from(encodeURIComponent(text).match(/%..|./g) ?? [], (piece) =>
    piece.length > 1 ? Number.parseInt(piece.slice(1), 16) : piece.charCodeAt(0),
  );
}

/** Throws if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string {
  if (globalThis.TextDecoder) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
}
