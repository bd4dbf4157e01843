// What each column of a file is for, by the caller's options and by the model, if there is one.

import { HyperboxesError, show } from "../core/errors";
import type { Category } from "../data/columns";
import type { ColumnKind } from "./column-kind";
import { findModelColumns, namesOf, type TrainedModel } from "./model-columns";
import type { ColumnOptions } from "./options";
import {
  columnName,
  columnTitle,
  listColumns,
  nameFinder,
  requireColumn,
  requireColumns,
  type TextTable,
} from "./text-table";

export interface ModelOptions {
  /** Reads the file for this model: its columns, as the kinds that it learnt, and its classes as it spells them. */
  readonly model?: TrainedModel;
  /** With `model`: reads `y` from the column that the model was trained to predict, unless `target` names another. */
  readonly labelled?: boolean;
  /** With `model`: also reads the columns that were empty or constant in training, which `partialFit` can take up. */
  readonly willLearn?: boolean;
}

type PlanOptions = ColumnOptions & ModelOptions;

export interface PlannedColumn {
  /** Its key in X, or among the columns that are set aside. */
  readonly name: string;
  /** Its place in the file, from 0. Below 0 if it is not read, and all its cells are missing. */
  readonly place: number;
  /** Undefined if the cells decide. */
  readonly kind?: ColumnKind;
  /** Those that the model knows. */
  readonly categories?: readonly Category[];
  readonly pooled?: boolean;
}

/** Numbers are places in the file. */
export interface Plan {
  readonly target: number | undefined;
  readonly features: readonly PlannedColumn[];
  readonly aside: readonly PlannedColumn[];
  readonly ignored: readonly number[];
  /** To be used even if they look like identifiers; for the target, even if it looks continuous. */
  readonly kept: readonly number[];
}

/** The names that the header should have. */
export function expectedNames({ model, target, labelled }: PlanOptions): string[] {
  const targetName = target ?? (labelled ? model?.targetName : undefined);
  return (model ? namesOf(model) : []).concat(targetName ?? []);
}

function findTarget(table: TextTable, { target, model, labelled }: PlanOptions): number | undefined {
  if (target !== undefined) return requireColumn(table, "target", target);
  if (!model || !labelled) return undefined;
  const { targetName } = model;
  const place = targetName === null ? -1 : nameFinder(table)(targetName);
  if (place >= 0) return place;
  const reason =
    targetName === null
      ? "The model has no name for its target"
      : `${table.source} lacks the model's target, ${show(targetName)}`;
  const fix = `name the column of labels with ${table.wordOption("target")}`;
  throw new HyperboxesError(`${reason}; ${fix}. ${listColumns(table)}`);
}

type Named = readonly [option: string, places: readonly number[]];

function refuseOverlap(table: TextTable, [option, places]: Named, ...others: Named[]): void {
  for (const [other, otherPlaces] of others) {
    const shared = places.find((place) => otherPlaces.includes(place));
    if (shared === undefined) continue;
    const options = [option, other].map((name) => table.wordOption(name)).join(" and ");
    throw new HyperboxesError(`${options} both name ${columnTitle(table, shared)}; drop one`);
  }
}

function modelFeatures(model: TrainedModel, places: readonly number[], willLearn = false): PlannedColumn[] {
  return model.columns.map(({ name: own, kind, reason, categories, pooled }, at) => {
    const [name, place] = [own ?? columnName({ names: null }, at), places[at]];
    if (kind === "array")
      throw new HyperboxesError(`The model takes arrays in column "${name}", which a file cannot give it`);
    if (kind !== "ignored") return { name, place, kind, categories, pooled };
    if (!willLearn || (reason !== "constant" && reason !== "empty")) return { name, place: -1 };
    return { name, place, kind: typeof model.constantOf(at) === "string" ? "category" : undefined };
  });
}

export function planColumns(table: TextTable, options: PlanOptions): Plan {
  const target = findTarget(table, options);
  const [ignored, categorical, numeric, used] = (["ignore", "categorical", "numeric", "use"] as const).map(
    (option) => requireColumns(table, option, options[option]),
  );
  const aside = Object.entries(options.setAside ?? {}).flatMap(([name, { column, kind, optional }]) =>
    column === undefined || (optional && nameFinder(table)(column) < 0)
      ? []
      : { name, kind, place: requireColumn(table, name, column) },
  );
  const targets = target === undefined ? [] : [target];
  refuseOverlap(table, ["ignore", ignored], ["target", targets], ["use", used]);
  refuseOverlap(table, ["numeric", numeric], ["categorical", categorical]);
  refuseOverlap(table, ["target", targets], ...aside.map(({ name, place }): Named => [name, [place]]));
  const others = [...targets, ...aside.map(({ place }) => place)];
  const roles = { target, aside, ignored, kept: [...categorical, ...used] };
  if (options.model) {
    const places = findModelColumns(table, options.model, ignored, others);
    if (target !== undefined && places.includes(target))
      throw new HyperboxesError(
        `${table.wordOption("target")}: ${columnTitle(table, target)} is one of the model's inputs`,
      );
    return { ...roles, features: modelFeatures(options.model, places, options.willLearn) };
  }
  const taken = new Set([...ignored, ...others]);
  const kinds = new Map<number, ColumnKind>();
  for (const place of categorical) kinds.set(place, "category");
  for (const place of numeric) kinds.set(place, "number");
  const features = Array.from({ length: table.width }, (_, place) => place)
    .filter((place) => !taken.has(place))
    .map((place) => ({ name: columnName(table, place), place, kind: kinds.get(place) }));
  if (features.length === 0)
    throw new HyperboxesError(`${table.source} has no column to learn from besides the target`);
  return { ...roles, features };
}
