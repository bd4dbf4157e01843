import type { PartSummary } from "hyperboxes";

export const BACKEND_NAMES = { wasm: "WebAssembly SIMD", js: "pure TypeScript" };

export const count = (value: number) => value.toLocaleString("en-US");
export const counted = (value: number, noun: string, nouns = `${noun}s`) =>
  `${count(value)} ${value === 1 ? noun : nouns}`;
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
export const rounded = (value: number) => value.toLocaleString("en-US", { maximumSignificantDigits: 2 });

export function duration(ms: number): string {
  if (ms >= 1000) return `${rounded(ms / 1000)} s`;
  return ms >= 1 ? `${rounded(ms)} ms` : `${rounded(ms * 1000)} µs`;
}

/** What rounds to zero has no sign. */
export function fixed(
  value: number,
  digits: number,
  signDisplay: "negative" | "exceptZero" = "negative",
): string {
  return value.toLocaleString("en-US", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay,
  });
}

export function partsKept(parts: readonly PartSummary[]): string {
  const kept = parts.map(({ name, weight }) => `${name} (weight ${weight.toFixed(2)})`);
  return `Parts kept: ${kept.join(", ") || "none"}.`;
}
