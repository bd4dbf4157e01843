// Text for people: labelled lines and tables.

/** A terminal would obey control characters in a user's names and labels. JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, (character) =>
    character < " " ? JSON.stringify(character).slice(1, -1) : `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}

/** `JSON.stringify` alone leaves the control characters from U+007F to U+009F as they are. */
export function jsonLine(value: object): string {
  return `${printable(JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item)))}\n`;
}

/** Lines without text are left out. */
export function formatFields(fields: readonly (readonly [label: string, text: string])[]): string {
  const shown = fields.filter(([, text]) => text !== "");
  const width = Math.max(12, ...shown.map(([label]) => label.length + 1));
  return shown.map(([label, text]) => `${label.padEnd(width)}${text}\n`).join("");
}

/** The first column is text, and the others are figures. */
export function formatTable(given: readonly (readonly unknown[])[]): string {
  const rows = given.map((cells) => cells.map((cell) => printable(String(cell)).replaceAll("\n", " ")));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const padded = (cell: string, at: number) =>
    at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  return rows.map((cells) => `${cells.map(padded).join("  ")}\n`).join("");
}
