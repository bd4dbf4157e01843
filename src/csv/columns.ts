// From the stored texts of a column to its values.

import { showList } from "../core/errors";
import type { Category } from "../data/columns";
import type { Cell, ColumnValues } from "../data/inputs";
import type { Collector } from "./collector";
import { type ColumnKind, judgeColumn } from "./column-kind";
import type { ColumnStore } from "./column-store";
import type { Codes } from "./growing-array";
import { categoryReader } from "./model-columns";
import type { PlannedColumn } from "./plan";
import type { ValueReaders } from "./readers";
import { noteAlikeSpellings } from "./spellings";
import { columnTitle, optionFor } from "./text-table";

/** Row `r` holds `values[codes[r]]`. Without codes it holds `values[r]`, as dates always do, in milliseconds. */
export type ReadColumn = { readonly name: string; readonly kind: ColumnKind } & (
  | { readonly codes: Codes; readonly values: readonly (number | Category | null)[] }
  | { readonly codes?: undefined; readonly values: Float64Array }
);

const MANY_VALUES = 1000;

export function dateCell(time: number): Cell {
  return Number.isNaN(time) ? null : new Date(time);
}

export function cellOf({ kind, codes, values }: ReadColumn, row: number): Cell {
  const value = values[codes ? codes[row] : row];
  return kind === "date" ? dateCell(value as number) : value;
}

export function asInput({ kind, codes, values }: ReadColumn): ColumnValues {
  if (codes) return { codes, values };
  return kind === "date" ? { times: values } : values;
}

function kindOf({ table, missing }: Collector, place: number, store: ColumnStore): ColumnKind {
  const { kind, doubt } = judgeColumn(store, missing);
  const asText = `Read ${columnTitle(table, place)} as text`;
  if (doubt === "leading zeros")
    table.notes.add(
      `${asText}: its leading zeros mark codes. For numbers, give ${optionFor(table, "numeric", place)}`,
    );
  else if (doubt) table.notes.add(`${asText}: it mixes ${doubt}`);
  return kind;
}

function categoriesAsWritten(
  { table, missing }: Collector,
  place: number,
  store: ColumnStore,
): (string | null)[] {
  const rescued = store.has("") ? store.texts.filter((text) => missing.isValueBesideEmptyCells(text)) : [];
  if (rescued.length > 0) {
    table.notes.add(
      `Read ${showList(rescued)} in ${columnTitle(table, place)} as a value, since empty cells mark what is ` +
        `missing there. If it is missing too, give ${table.wordOption("missing", rescued.slice(0, 1))}`,
    );
  }
  const values = store.texts.map((text) =>
    missing.amongText(text) && !rescued.includes(text) ? null : text.normalize("NFC"),
  );
  const present = values.filter((text) => text !== null);
  // Alike spellings say nothing about a column that is mostly names or identifiers.
  if (present.length <= Math.max(MANY_VALUES, store.rows / 2)) noteAlikeSpellings(table, place, present);
  return values;
}

function readColumn(
  file: Collector,
  readers: ValueReaders,
  planned: PlannedColumn,
  kind: ColumnKind,
): ReadColumn {
  const { table, missing } = file;
  const { name, place, categories } = planned;
  const store = file.stores.get(place);
  if (!store) return { name, kind: "category", codes: new Uint8Array(file.rows), values: [null] };
  const { texts, firstLines, counts } = store;
  if (kind === "category") {
    const codes = store.toCodes();
    if (!categories) return { name, kind, codes, values: categoriesAsWritten(file, place, store) };
    const read = categoryReader(table, planned, missing);
    return {
      name,
      kind,
      codes,
      values: texts.map((text, code) => read(text, firstLines[code], counts[code])),
    };
  }
  const isGuessed = planned.kind === undefined && !file.options.model;
  const otherFix = isGuessed
    ? `; if the column holds categories, give ${optionFor(table, "categorical", place)}`
    : "";
  const values = texts.map((text, code) => readers[kind].read(place, text, firstLines[code], otherFix));
  return store.format || kind === "date"
    ? { name, kind, values: store.toValues(values) }
    : { name, kind, codes: store.toCodes(), values };
}

export function readColumns(
  file: Collector,
  readers: ValueReaders,
  planned: readonly PlannedColumn[],
): ReadColumn[] {
  const kinds = planned.map(({ place, kind }) => {
    const store = file.stores.get(place);
    const found = kind ?? (store ? kindOf(file, place, store) : "category");
    if (store && found !== "category")
      for (const [code, text] of store.texts.entries())
        readers[found].learnFrom(text, store.firstLines[code]);
    return found;
  });
  return planned.map((column, at) => readColumn(file, readers, column, kinds[at]));
}
