// What a model is and how it understood its columns, as data for `--json` and as text for people.

import { plural, show, showList } from "../../core/errors";
import type { CsvColumn } from "../../csv/index";
import { columnKey } from "../../csv/text-table";
import type { ColumnSummary, Label, Model, OutOfBagScore, PartSummary } from "../../index";
import type { TrainingData } from "../input/training-data";
import { formatFields } from "./layout";

/** Text for people lists this many columns of a kind; `--json` has them all. */
const MOST_LISTED = 40;

interface ColumnReport {
  /** Its number from 1 if the file has no header. */
  readonly name: string | number;
  readonly kind: ColumnSummary["kind"];
  readonly reason?: string;
  readonly givesLabel?: boolean;
}

export interface ModelSummary {
  readonly model: string;
  readonly target: string | number | null;
  readonly classes: readonly (Label | null)[];
  readonly columns: readonly ColumnReport[];
  readonly boxes: number;
  /** Null unless the model is a blend. */
  readonly parts: readonly PartSummary[] | null;
  readonly outOfBag: OutOfBagScore | null;
}

export interface TrainingSummary extends ModelSummary {
  readonly out: string;
  readonly rows: number;
  readonly unlabelledRows: number;
}

export function summarizeModel(model: Model, name: string): ModelSummary {
  return {
    model: name,
    target: model.targetName,
    classes: model.classes,
    columns: model.columns.map(({ categories: _, ...column }, at) => ({
      ...column,
      name: column.name ?? at + 1,
    })),
    boxes: model.boxCount,
    parts: "parts" in model ? model.parts : null,
    outOfBag: "outOfBag" in model ? model.outOfBag : null,
  };
}

export function summarizeTraining(
  model: Model,
  data: TrainingData,
  name: string,
  out: string,
): TrainingSummary {
  const summary = summarizeModel(model, name);
  const withRole = (wanted: CsvColumn["role"]) =>
    data.columns.flatMap(({ role }, place) => (role === wanted ? columnKey(data.table, place) : []));
  const leftOut = (role: CsvColumn["role"], reason: string) =>
    withRole(role).map((key): ColumnReport => ({ name: key, kind: "ignored", reason }));
  const featureKeys = withRole("feature");
  const features = summary.columns.map((column, at) => ({ ...column, name: featureKeys[at] }));
  return {
    ...summary,
    target: withRole("target")[0],
    // The bags take no heed of groups or of time, so their scores would flatter.
    outOfBag: data.setAside.group || data.setAside.time ? null : summary.outOfBag,
    columns: [
      ...features,
      ...leftOut("identifier", "identifier"),
      ...leftOut("ignored", "--ignore"),
      ...leftOut(
        "set aside",
        Object.keys(data.setAside)
          .map((flag) => `--${flag}`)
          .join(" or "),
      ),
    ],
    out,
    rows: data.y.length,
    unlabelledRows: data.unlabelledRows,
  };
}

function listColumns(columns: readonly ColumnReport[], kind: ColumnReport["kind"]): string {
  const items = columns
    .filter((column) => column.kind === kind)
    .map(({ name, reason }) => (reason ? `${show(name)} (${reason})` : show(name)));
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function givenLabelText(columns: readonly ColumnReport[]): string {
  const names = columns.flatMap(({ name, givesLabel }) => (givesLabel ? name : []));
  if (names.length === 0) return "";
  const subject = `${names.length > 1 ? "each of " : ""}${showList(names)}`;
  return `${subject} alone gives the label away; --ignore what will not be known when you predict`;
}

export function rowsText({ rows, unlabelledRows }: Pick<TrainingSummary, "rows" | "unlabelledRows">): string {
  return `${rows}${unlabelledRows > 0 ? ` (left out ${plural(unlabelledRows, "row")} with no label)` : ""}`;
}

function outOfBagText({ accuracy, weightedF1, rocAuc, logLoss, rows }: OutOfBagScore): string {
  const figures = Object.entries({
    accuracy,
    "weighted F1": weightedF1,
    "ROC AUC": rocAuc,
    "log loss": logLoss,
  });
  const texts = figures.flatMap(([name, value]) =>
    value === undefined ? [] : `${name} ${value.toFixed(3)}`,
  );
  return `${texts.join(", ")}, on ${plural(rows, "row")}`;
}

function partsText(parts: readonly PartSummary[]): string {
  if (parts.length === 0) return "none was kept by train";
  return parts.map(({ name, weight }) => `${name} (weight ${weight.toFixed(3)})`).join(", ");
}

export function modelFields(summary: ModelSummary): [label: string, text: string][] {
  const { target, columns, boxes, parts, outOfBag } = summary;
  return [
    ["Target", target === null ? "" : show(target)],
    ["Classes", showList(summary.classes)],
    ["Numbers", listColumns(columns, "number")],
    ["Dates", listColumns(columns, "date")],
    ["Arrays", listColumns(columns, "array")],
    ["Categories", listColumns(columns, "category")],
    ["Left out", listColumns(columns, "ignored")],
    ["Warning", givenLabelText(columns)],
    ["Model", boxes === 0 ? summary.model : `${summary.model}, ${boxes} ${boxes === 1 ? "box" : "boxes"}`],
    ["Parts", parts ? partsText(parts) : ""],
    ["Out of bag", outOfBag ? outOfBagText(outOfBag) : ""],
  ];
}

export function formatTraining(summary: TrainingSummary): string {
  return formatFields([["Rows", rowsText(summary)], ...modelFields(summary), ["Saved to", summary.out]]);
}
