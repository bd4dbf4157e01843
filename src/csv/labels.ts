// The target's cells as labels.

import { show, showList } from "../core/errors";
import type { Label } from "../data/labels";
import { spellingFinder } from "../data/spellings";
import { reasonAgainstClasses } from "../data/target-kind";
import type { ColumnStore } from "./column-store";
import type { MissingValues } from "./missing";
import type { TrainedModel } from "./model-columns";
import { numberInAnyStyle } from "./numbers";
import { noteAlikeSpellings } from "./spellings";
import { optionFor, type TextTable, targetError, textError } from "./text-table";

export interface Target {
  readonly table: TextTable;
  readonly place: number;
  readonly store: ColumnStore;
  readonly missing: MissingValues;
}

/** Why these distinct labels do not look like classes, if they do not. */
function reasonAgainstTarget(
  labels: readonly string[],
  rows: number,
  missing: MissingValues,
): string | undefined {
  const present = labels.filter((label) => !missing.amongNumbers(label));
  return reasonAgainstClasses(present.map(numberInAnyStyle), rows);
}

export function requireClasses({ table, place, store, missing }: Target): void {
  const reason = reasonAgainstTarget(store.texts, store.rows, missing);
  if (!reason) return;
  const fix = `If each value is a class, give ${optionFor(table, "categorical", place)}`;
  throw targetError(table, place, `it ${reason}, and hyperboxes predicts classes. ${fix}`);
}

/** The label of each of the store's texts. An accented letter has two encodings, and macOS writes the rarer one. */
export function labelsAsWritten({ table, place, store }: Target): string[] {
  const labels = store.texts.map((text) => text.normalize("NFC"));
  noteAlikeSpellings(table, place, labels);
  return labels;
}

/** A model trained in code may have numbers or booleans for classes. */
function labelReader({ table, place, store }: Target, { classes }: TrainedModel): (code: number) => Label {
  const named = classes.filter((label) => label !== null);
  const known = new Map(named.map((label) => [String(label).normalize("NFC"), label]));
  const spelt = spellingFinder(named);
  const type = typeof (named[0] ?? "");
  return (code) => {
    const [text, line] = [store.texts[code].normalize("NFC"), store.firstLines[code]];
    const exact = known.get(text);
    if (exact !== undefined) return exact;
    const fitting = spelt(text);
    if (fitting.length > 1)
      throw textError(
        table,
        place,
        text,
        line,
        `could be any of the classes ${showList(fitting)}; use the exact spelling`,
      );
    if (fitting.length === 1) {
      const example = `${show(text)} as ${show(fitting[0])} on line ${line}`;
      table.notes.add("Read other spellings as the model's classes", example, store.counts[code]);
      return fitting[0];
    }
    if (type === "string") return text;
    if (type === "number" && Number.isFinite(Number(text))) return Number(text);
    if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
    throw textError(
      table,
      place,
      text,
      line,
      `is not a ${type}, as the model's classes are: ${showList(named)}`,
    );
  };
}

/** The label of each of the store's texts, as the model spells it. */
export function labelsOfModel(target: Target, model: TrainedModel): Label[] {
  const { table, place, store, missing } = target;
  const labels = [...store.texts.keys()].map(labelReader(target, model));
  const known = new Set(model.classes);
  const fresh = labels.filter((label) => !known.has(label));
  if (fresh.length === 0) return labels;
  const reason =
    fresh.length === labels.length && reasonAgainstTarget(fresh.map(String), store.rows, missing);
  if (reason)
    throw targetError(table, place, `it ${reason}; expected classes such as ${showList(model.classes)}`);
  table.notes.add(`Some labels are new to the model: ${showList([...new Set(fresh)])}`);
  noteAlikeSpellings(table, place, fresh.map(String));
  return labels;
}
