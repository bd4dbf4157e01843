// How cells and counts are written for people.

/** A date at midnight is written without its time. */
export function cellText(cell: unknown): string {
  if (cell instanceof Date)
    return cell.toISOString().replace(/(T00:00:00)?\.000Z$/, (_, midnight) => (midnight ? "" : "Z"));
  return cell === null || cell === undefined || Number.isNaN(cell) ? "missing" : String(cell);
}

/** A number of rows, or the sum of their weights. */
export function countText(count: number): string {
  return String(count >= 100 ? Math.round(count) : Number(count.toPrecision(3)));
}
