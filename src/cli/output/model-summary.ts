// What `train` understood and made, as data for `--json` and as text for people.

import { plural, show, showList } from "../../errors";
import type { Label, Model, OutOfBagScore } from "../../index";
import { columnKey } from "../input/table";
import type { TrainingData } from "../input/training-data";

/** Text for people lists this many columns of a kind; `--json` has them all. */
const MOST_LISTED = 40;

interface ColumnReport {
  /** Its number from 1 if the file has no header. */
  readonly name: string | number;
  readonly kind: "number" | "category" | "ignored";
  readonly reason?: string;
}

export interface TrainingSummary {
  readonly model: string;
  readonly out: string;
  readonly rows: number;
  readonly unlabelledRows: number;
  readonly target: string | number;
  readonly classes: readonly Label[];
  readonly columns: readonly ColumnReport[];
  readonly boxes: number;
  readonly outOfBag: OutOfBagScore | null;
  readonly notes: readonly string[];
}

export function summarize(model: Model, data: TrainingData, name: string, out: string): TrainingSummary {
  const { table, roles } = data;
  const features = model.columns.map(({ categories: _, ...column }, at) => ({
    ...column,
    name: columnKey(table, roles.features[at]),
  }));
  const ignored = roles.ignored.map(
    (column): ColumnReport => ({ name: columnKey(table, column), kind: "ignored", reason: "--ignore" }),
  );
  return {
    model: name,
    out,
    rows: data.y.length,
    unlabelledRows: data.unlabelledRows,
    target: columnKey(table, roles.target),
    classes: model.classes,
    columns: [...features, ...ignored],
    boxes: model.boxCount,
    outOfBag: "outOfBag" in model ? model.outOfBag : null,
    notes: table.notes.list(),
  };
}

function listColumns(columns: readonly ColumnReport[], kind: ColumnReport["kind"]): string {
  const items = columns
    .filter((column) => column.kind === kind)
    .map(({ name, reason }) => (reason ? `${show(name)} (${reason})` : show(name)));
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function formatSummary(summary: TrainingSummary): string {
  const { rows, unlabelledRows, columns, outOfBag } = summary;
  const skipped = unlabelledRows > 0 ? ` (left out ${plural(unlabelledRows, "row")} with no label)` : "";
  const lines = [
    ["Rows", `${rows}${skipped}`],
    ["Target", show(summary.target)],
    ["Classes", showList(summary.classes)],
    ["Numbers", listColumns(columns, "number")],
    ["Categories", listColumns(columns, "category")],
    ["Left out", listColumns(columns, "ignored")],
    ["Model", `${summary.model}, ${summary.boxes} ${summary.boxes === 1 ? "box" : "boxes"}`],
    [
      "Out of bag",
      outOfBag
        ? `accuracy ${outOfBag.accuracy.toFixed(3)}, weighted F1 ${outOfBag.weightedF1.toFixed(3)}`
        : "",
    ],
    ["Saved to", summary.out],
  ];
  return lines.map(([label, text]) => (text === "" ? "" : `${label.padEnd(12)}${text}\n`)).join("");
}
