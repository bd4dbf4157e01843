// Keeps novelty current under `partialFit`. A batch is measured before the summary boxes know its rows. From time to time
// the boxes are made again, from those rows and from rows drawn from the old boxes. The members' distance no longer
// counts, since it is not known how far unseen rows lie from members that have changed.

import { sequence, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import { FIRST_CATEGORY, MISSING_CATEGORY } from "../../data/columns";
import { encodeRows } from "../../data/intervals";
import type { Rows } from "../../data/table";
import {
  isNumberAxis,
  type NoveltyAxis,
  type NoveltyModel,
  type RecentRows,
} from "../../fitted/novelty-model";
import type { Fitted } from "../../fitted/scorer";
import type { Kernel } from "../../kernel/contract/prediction";
import { summaryDistances } from "./distances";
import { shareNearerIn, thinned, withDistances } from "./histogram";
import { learnCategoryAxis, learnNumberAxis } from "./learn-axes";
import { watchedColumnsOf } from "./learn-novelty";
import { cellsOf, cellsOnAxes, placesOf } from "./places";
import { SAMPLE, UPDATES } from "./settings";
import { drawFromBoxes, summaryBoxesOf } from "./summary-boxes";

/** One column of all the recent batches, in this order. */
function joined(recent: RecentRows, at: number, order: Int32Array): Float64Array {
  const all = new Float64Array(recent.count);
  for (let batch: RecentRows | undefined = recent; batch; batch = batch.earlier)
    all.set(batch.cells[at], batch.earlier?.count ?? 0);
  return Float64Array.from(order, (row) => all[row]);
}

/** An axis stays as it is for as long as it suits the rows. `drawn` are the old boxes' rows, which move with it. */
function renewedAxis(
  { encoder }: Fitted,
  index: number,
  old: NoveltyAxis | undefined,
  cells: Float64Array,
  drawn: Float64Array,
): NoveltyAxis {
  const column = encoder.columns[index];
  if (column.kind === "category") {
    const counts = new Float64Array(FIRST_CATEGORY + column.categories.length);
    for (const category of cells) counts[category]++;
    const fresh = learnCategoryAxis(index, counts);
    return old && !isNumberAxis(old)
      ? [index, counts[MISSING_CATEGORY] > 0 ? fresh[1] : old[1], old[2], old[3]]
      : fresh;
  }
  const hasMissing = cells.includes(Number.NaN);
  if (!old || !isNumberAxis(old)) return learnNumberAxis(index, cells, hasMissing);
  const [, blank, offset, unit] = old;
  const outside = cells.filter((cell) => cell < offset || cell > offset + unit).length;
  if (outside <= UPDATES.outsideShare * cells.length && (blank <= 1 || !hasMissing)) return old;
  const values = drawn.map((place) => offset + place * unit);
  const fresh = learnNumberAxis(index, Float64Array.from([...cells, ...values]), hasMissing || blank <= 1);
  drawn.set(placesOf([fresh], [values]));
  return fresh;
}

function withNewBoxes(kernel: Kernel, fitted: Fitted, old: NoveltyModel, recent: RecentRows): NoveltyModel {
  const { columns, count } = recent;
  const random = new Random(0, old.rowsSeen % 2 ** 30);
  const order = random.shuffle(sequence(count));
  const earlierShare = Math.min(UPDATES.mostEarlier, recent.rowsBefore / count);
  const taught = Math.ceil(Math.min(count / 2, SAMPLE.boxRows / (1 + earlierShare)));
  const height = taught + Math.ceil(earlierShare * taught);
  const drawn = drawFromBoxes(old, height - taught, random);
  const places = new Float32Array(columns.length * height);
  const held: Float64Array[] = [];
  const axes = columns.map((column, at) => {
    const cells = joined(recent, at, order);
    const before = old.axes.findIndex((axis) => axis[0] === column);
    const axis = renewedAxis(fitted, column, old.axes[before], cells, drawn[before]);
    const own = placesOf([axis], [cells.subarray(0, taught)]);
    places.set(own, at * height);
    places.set(
      drawn[before] ?? new Float32Array(height - taught).map(() => own[random.below(taught)]),
      at * height + taught,
    );
    held.push(cells.subarray(taught));
    return axis;
  });
  const boxes = summaryBoxesOf(places, height);
  const ofSummary = summaryDistances(kernel, boxes, placesOf(axes, held), count - taught);
  // Few rows cannot show the tail, so the earlier counts make up their number.
  const earlier = thinned(recent.histogram, Math.max(0, UPDATES.leastCounted - ofSummary.length));
  const histogram = withDistances(earlier, ofSummary);
  return { ...boxes, axes, histogram, rowsSeen: old.rowsSeen };
}

function isDue({ count, unfamiliar, rowsBefore, columns }: RecentRows): boolean {
  const enough = Math.min(UPDATES.rowsBetween, rowsBefore, UPDATES.mostCells / columns.length);
  return (
    count >= UPDATES.leastRows &&
    (count >= enough || unfamiliar >= Math.max(UPDATES.leastUnfamiliar, UPDATES.unfamiliarShare * count))
  );
}

/** The rows of a batch to measure, spread evenly over it. */
function rowsToMeasure(rowsSeen: number, rows: number): Int32Array {
  const isSkipped = (rowsSeen % UPDATES.period) + rows < UPDATES.period;
  const count = isSkipped ? 0 : Math.min(rows, UPDATES.mostRows);
  return sequence(count).map((at) => Math.floor((at * rows) / count));
}

/** `fitted` is `earlier` once it has learnt X. If it was trained afresh, it has its own novelty already. */
export function withCurrentNovelty<Model extends Fitted>(
  kernel: Kernel,
  earlier: Fitted,
  fitted: Model,
  X: Rows,
): Model {
  if (!earlier.novelty || fitted.novelty !== earlier.novelty || fitted === earlier) return fitted;
  const old = { ...earlier.novelty, withMembers: undefined };
  const table = fitted.encoder.read(X);
  const rows = rowsToMeasure(old.rowsSeen, table.rows);
  const rowsSeen = old.rowsSeen + table.rows;
  if (rows.length === 0) return { ...fitted, novelty: { ...old, rowsSeen } };
  const source = {
    encoder: fitted.encoder,
    table,
    samples: encodeRows(fitted.encoder, table),
    start: 0,
    rows,
  };
  const distances = summaryDistances(
    kernel,
    old,
    placesOf(old.axes, cellsOnAxes(old.axes, source)),
    rows.length,
  );
  const shareNearer = shareNearerIn(old.recent?.histogram ?? old.histogram);
  const columns = watchedColumnsOf(fitted);
  const before = old.recent?.columns.join() === columns.join() ? old.recent : undefined;
  const recent: RecentRows = {
    columns,
    cells: columns.map((column) => cellsOf(source, column, fitted.encoder.columns[column].kind === "number")),
    count: (before?.count ?? 0) + rows.length,
    unfamiliar:
      (before?.unfamiliar ?? 0) +
      distances.filter((own) => shareNearer(own) > UPDATES.unfamiliarAbove).length,
    histogram: before?.histogram ?? old.histogram,
    rowsBefore: before?.rowsBefore ?? old.rowsSeen,
    earlier: before,
  };
  const room =
    sum(old.histogram) > UPDATES.mostCounted
      ? thinned(old.histogram, UPDATES.mostCounted / 2)
      : old.histogram;
  const current = { ...old, rowsSeen, recent, histogram: withDistances(room, distances) };
  return { ...fitted, novelty: isDue(recent) ? withNewBoxes(kernel, fitted, current, recent) : current };
}
