export const BACKEND_NAMES = { wasm: "WebAssembly SIMD", js: "pure TypeScript" };

export const count = (value: number) => value.toLocaleString("en-US");
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
export const rounded = (value: number) => value.toLocaleString("en-US", { maximumSignificantDigits: 2 });

export function duration(ms: number): string {
  if (ms >= 1000) return `${rounded(ms / 1000)} s`;
  return ms >= 1 ? `${rounded(ms)} ms` : `${rounded(ms * 1000)} µs`;
}
