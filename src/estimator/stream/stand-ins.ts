// A model that was opened without its rows draws others in their place: from its summary, or else from its boxes.

import { repeatedIndices, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import type { Encoder } from "../../data/columns";
import { batchRandom, drawWeighted } from "../../data/sampling";
import type { Cell } from "../../data/table";
import { wholeSource } from "../../fitted/scorer";
import { cellAt } from "../../inspect/explain/stand-ins";
import type { Samples } from "../../kernel/contract/prediction";
import { classWeightsOf } from "../../learning/class-weights";
import { isUnread } from "./columns";
import { classSizesOf, keptSharesOf, keyOf, tableOf } from "./memory";
import { EARLIER } from "./settings";
import {
  type EncodedRows,
  type KeptRow,
  type Mixable,
  type Streaming,
  type StreamTrainer,
  withStream,
} from "./state";
import { drawFromSummary } from "./summary";

/** Rows that are encoded as these. */
function decodedRows({ columns, featuresOf }: Encoder, { rows, lower }: Samples): Cell[][] {
  const cellOf = (feature: number, row: number) => {
    const column = columns[feature];
    return column.kind === "ignored" ? (column.value ?? null) : cellAt(column, lower[feature * rows + row]);
  };
  return Array.from({ length: rows }, (_, row) =>
    featuresOf.map((features) => {
      const [{ part }, first] = [columns[features[0]], cellOf(features[0], row)];
      if (typeof part === "number") return features.map((feature) => cellOf(feature, row));
      return part === "date" && first !== null ? new Date(Math.round(Number(first))) : first;
    }),
  );
}

/** The rows stand for all those of their class, so their keys are as low as those that thinning would have left. */
export function asKeptRows(
  { encoder, classes }: Pick<Streaming<Mixable>, "encoder" | "classes">,
  { samples, labels }: EncodedRows,
  classSizes: readonly number[],
  groups?: Int32Array,
): KeptRow[] {
  const counts = classSizes.map(() => 0);
  for (const label of labels) counts[label]++;
  return decodedRows(encoder, samples).map((cells, row) => ({
    cells,
    label: classes[labels[row]],
    weight: 1,
    key: Math.fround(keyOf(row) * Math.min(1, counts[labels[row]] / classSizes[labels[row]])),
    group: groups?.[row],
  }));
}

/** A row that is pieced together may lie in another class's region, so its label is drawn again from the model's answer. */
function drawFromModel<Core extends Mixable>(
  { algorithm, kernel, options }: StreamTrainer<Core>,
  model: Streaming<Core>,
  random: Random,
): EncodedRows {
  const { classes, encoder, scorer, stream } = model;
  const { classSizes } = stream;
  const most = Math.min(EARLIER.standIns, EARLIER.mostStandInCells / encoder.columns.length);
  const held = classSizesOf(stream.memory, classes);
  const counts = keptSharesOf(classSizes, most).map((share, label) => {
    const wanted = Math.max(
      share * classSizes[label],
      Math.min(EARLIER.leastStandInsAClass, classSizes[label]),
    );
    return Math.max(0, Math.round(wanted) - held[label]);
  });
  const drawn = random.shuffle(repeatedIndices(counts));
  const samples = algorithm.drawStandIns(model, drawn);
  if (drawn.length === 0) return { samples, labels: drawn };
  const source = wholeSource(tableOf([], encoder), {});
  const probabilities = scorer.probabilities(kernel, scorer.prepare(samples, kernel, source));
  const classWeights = classWeightsOf(options.classWeight, classes, classSizes, true);
  const labels = drawn.map((own, row) => {
    // The model's odds are for the true sizes and weights of the classes, not for the drawn ones.
    const odds = classWeights.map((weight, label) => {
      const factor =
        (counts[label] / (weight * classSizes[label])) * (label === own ? EARLIER.ownClassOdds : 1);
      return factor * (probabilities[row * classes.length + label] + Number.EPSILON);
    });
    return drawWeighted(random, odds, 1)[0];
  });
  // Each class must keep a row.
  for (const [label, count] of counts.entries()) if (count > 0) labels[drawn.indexOf(label)] = label;
  return { samples, labels };
}

/** The model knows nothing of a column that it does not read. Left missing there, stand-ins would differ from all real rows. */
export function fillUnreadCells<Core extends Mixable>(
  { classes, encoder, stream }: Streaming<Core>,
  batch: readonly KeptRow[],
): void {
  const unread = encoder.columns.flatMap((column, feature) => (isUnread(column) ? feature : []));
  const ofKnownClasses = batch.filter(({ label }) => classes.includes(label));
  const donors = ofKnownClasses.length > 0 ? ofKnownClasses : batch;
  const random = new Random(stream.rows);
  for (const { cells } of stream.memory.filter(({ group }) => group !== undefined)) {
    for (const feature of unread) {
      const [column, { part }] = [encoder.sources[feature], encoder.columns[feature]];
      const given = donors[random.below(donors.length)].cells[column];
      if (typeof part === "number")
        (cells[column] as Cell[])[part] = (given as Cell[] | null)?.[part] ?? null;
      else (cells as Cell[])[column] ??= given;
    }
  }
}

export function withStandIns<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
): Streaming<Core> {
  const { summary, classSizes, fittedSizes, memory, rows, base } = model.stream;
  const random = batchRandom(trainer.options.seed, rows);
  const ofSummary = summary && drawFromSummary(summary, model.encoder.columns, random);
  const drawn = ofSummary ?? drawFromModel(trainer, model, random);
  const groups = ofSummary?.groups ?? drawn.labels.map(() => -1);
  return withStream(model, {
    memory: [...asKeptRows(model, drawn, classSizes, groups), ...memory],
    lacksRows: false,
    summary: null,
    earlier: { scorer: base, rows: sum(fittedSizes), share: 1 },
  });
}
