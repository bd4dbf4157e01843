// Spreadsheets and scripts respell values, as from true to TRUE or from 1 to 1.0.

/** A comma before exactly three digits may group thousands, so such text is not taken for a number. */
const NUMERAL = /^[+-]?(?=[.,]?\d)\d*(?:\.\d*|,(?!\d{3}$)\d+)?(?:e[+-]?\d+)?$/;

/** What is left of a name without its letter case, and with spaces and underscores made alike. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .trim();
}

/** The same for all spellings of a value. */
export function spellingKey(text: string): string | number {
  const loose = looseName(text).replace(/([^.])\.$/, "$1");
  const value = NUMERAL.test(loose) ? Number(loose.replace(",", ".")) : Number.NaN;
  // Longer codes would be rounded into each other.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : loose;
}

/** Returns a search for the known values of which a text is a spelling. */
export function spellingFinder<Value>(known: readonly Value[]): (text: string) => readonly Value[] {
  const alike = new Map<string | number, Value[]>();
  for (const value of known) {
    const key = spellingKey(String(value));
    alike.set(key, [...(alike.get(key) ?? []), value]);
  }
  return (text) => alike.get(spellingKey(text)) ?? [];
}
