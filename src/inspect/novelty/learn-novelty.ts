// Some training rows make the summary boxes, and others show how far unseen rows lie from them.

import { sequence, sum } from "../../core/arrays";
import { HyperboxesError, plural } from "../../core/errors";
import { Random } from "../../core/random";
import { significant } from "../../core/wording";
import { FIRST_CATEGORY } from "../../data/columns";
import { encodeRows } from "../../data/intervals";
import type { Table } from "../../data/table";
import type { NoveltyAxis, NoveltyModel } from "../../fitted/novelty-model";
import type { Fitted, GridMembers } from "../../fitted/scorer";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { finish, type Steps } from "../../workers/steps";
import { combinedDistances, summaryDistances } from "./distances";
import { type Bags, heldOutDistances } from "./held-out-members";
import { withDistances } from "./histogram";
import { learnCategoryAxis, learnNumberAxis } from "./learn-axes";
import { cellsOf, cellsOnAxes, placesOf, type RowSource } from "./places";
import { AXES, MEMBERS, SAMPLE } from "./settings";
import { summaryBoxesOf } from "./summary-boxes";

type Model = Pick<Fitted, "encoder" | "scorer">;

/** The features that are not left out, apart from dates, since every later day is new. Of too many, some that the model reads. */
export function watchedColumnsOf({ encoder, scorer }: Model): number[] {
  const used = encoder.columns.flatMap(({ kind, part }, feature) =>
    kind === "ignored" || part === "date" ? [] : feature,
  );
  if (used.length <= AXES.most) return used;
  const read = used.filter((column) => scorer.readColumns.has(column));
  return read.filter((_, at) => at % Math.ceil(read.length / AXES.most) === 0);
}

/** What is missing or rare is judged by all the rows, and the rest by those of `source`. */
function learnAxis(source: RowSource, index: number): NoveltyAxis {
  const column = source.encoder.columns[index];
  const { rows, lower } = source.samples;
  const encoded = lower.subarray(index * rows, (index + 1) * rows);
  if (column.kind !== "category")
    return learnNumberAxis(index, cellsOf(source, index, true), encoded.includes(Number.NaN));
  const counts = new Float64Array(FIRST_CATEGORY + column.categories.length);
  for (let row = 0; row < rows; row++) counts[encoded[row]]++;
  return learnCategoryAxis(index, counts);
}

/** None if they read a date, or every later row would lie far from their boxes. */
function membersToAsk({ encoder, scorer: { gridMembers } }: Model): GridMembers | undefined {
  const isDate = (feature: number) => encoder.columns[feature].part === "date";
  return gridMembers?.members.some(({ features }) => features.some(isDate)) ? undefined : gridMembers;
}

/** Rows for the boxes, and others to measure. */
function drawSample(rowCount: number, axisCount: number): [Int32Array, Int32Array] {
  const { boxRows, heldRows, mostCells, leastRows } = SAMPLE;
  const count = Math.min(
    rowCount,
    boxRows + heldRows,
    Math.max(2 * leastRows, Math.floor(mostCells / axisCount)),
  );
  const rows = new Random(0).shuffle(sequence(rowCount), count);
  const forBoxes = Math.min(boxRows, Math.ceil(count / 2));
  return [rows.slice(0, forBoxes).sort(), rows.subarray(forBoxes, count)];
}

/** Undefined if the members could measure too few of the rows, which are the first of `ofSummary`. */
function calibrateTogether(ofSummary: Float64Array, ofMembers: Float64Array): NoveltyModel["withMembers"] {
  const [own, measured] = [ofSummary, ofMembers].map((distances) =>
    distances.filter((_, at) => ofMembers[at] >= 0),
  );
  if (2 * measured.length < ofMembers.length || sum(measured) === 0) return undefined;
  const factor = significant(Math.min(MEMBERS.mostFactor, (MEMBERS.weight * sum(own)) / sum(measured)));
  return { factor, histogram: withDistances(new Uint16Array(), combinedDistances(own, factor, measured)) };
}

/** `samples` are the encoded rows of `table`. Without `bagOf`, the nearest-box members play no part. */
export function* learnNovelty(
  kernel: Kernel,
  model: Model,
  table: Table,
  samples: Samples,
  bagOf?: Bags,
): Steps<NoveltyModel> {
  const columns = watchedColumnsOf(model);
  const [boxRows, others] = drawSample(table.rows, columns.length);
  const source = { encoder: model.encoder, table, samples, start: 0, rows: boxRows };
  const axes = columns.map((column) => learnAxis(source, column));
  const boxes = summaryBoxesOf(placesOf(axes, cellsOnAxes(axes, source)), boxRows.length);
  yield;
  const heldPlaces = placesOf(axes, cellsOnAxes(axes, { ...source, rows: others }));
  const ofSummary = summaryDistances(kernel, boxes, heldPlaces, others.length);
  const novelty = {
    axes,
    ...boxes,
    histogram: withDistances(new Uint16Array(), ofSummary),
    rowsSeen: table.rows,
  };
  const nearest = membersToAsk(model);
  if (!nearest || !bagOf || others.length === 0) return novelty;
  const ofMembers = yield* heldOutDistances(
    kernel,
    nearest,
    bagOf,
    samples,
    others.subarray(0, MEMBERS.heldRows),
  );
  return { ...novelty, withMembers: calibrateTogether(ofSummary, ofMembers) };
}

/** The members may have learnt these rows, so they play no part. */
export function calibratedOn<Whole extends Fitted>(kernel: Kernel, fitted: Whole, table: Table): Whole {
  if (table.rows < 2) {
    throw new HyperboxesError(
      `calibrateNovelty: X has ${plural(table.rows, "row")}; expected at least 2, and best a few thousand`,
    );
  }
  return {
    ...fitted,
    novelty: finish(learnNovelty(kernel, fitted, table, encodeRows(fitted.encoder, table))),
  };
}
