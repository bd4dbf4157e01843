// The contributions of FhDes. Its answer is no sum over its members, so the whole model is walked, pool and all.

import { sequence } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { Random } from "../../core/random";
import type { Encoder } from "../../data/columns";
import { type Cell, cellLists, holdsRecords, type Table } from "../../data/table";
import { forEachBlock } from "../../fitted/prediction";
import type { Fitted } from "../../fitted/scorer";
import type { Attributor } from "../../inspect/explain/contributions";
import { standInCountOf } from "../../inspect/explain/member-contributions";
import { drawStandIns } from "../../inspect/explain/stand-ins";
import { addCredits, type Score, Walks } from "../../inspect/explain/walks";
import type { Boxes } from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";
import { type NearestBox, nearestBox } from "../single/fitted/nearest-box";
import type { CoverSelector } from "./fitted/cover-selector";
import { PrecomputedPool } from "./fitted/outside-pool";

/** A row passes through the whole pool at each step, so it takes fewer walks than a member does. */
const MOST_STAND_INS = 32;

/** The boxes of all members as one list. They have neither classes nor counts. */
export function withCoverBoxes(fitted: Fitted<CoverSelector>): Fitted<NearestBox> {
  const { setting, cover, boxCount } = fitted.scorer;
  const none = new Int32Array(boxCount);
  const gamma = new Float32Array(cover.axes).fill(1);
  const boxes: Boxes = {
    ...setting.space,
    ...cover,
    gamma,
    labels: none,
    counts: none,
    isSimpson: false,
    tieRule: "count",
  };
  return { ...fitted, scorer: nearestBox([boxes], fitted.classes.length, setting.space.fills) };
}

/** From a cell for each feature to one for each column of X. */
function asGiven({ columns, featuresOf }: Encoder, row: readonly Cell[]): Cell[] {
  return featuresOf.map((features) => {
    const [{ part }, cell] = [columns[features[0]], row[features[0]]];
    if (typeof part === "number") return features.map((feature) => Number(row[feature] ?? Number.NaN));
    return part === "date" && cell !== null ? new Date(Number(cell)) : cell;
  });
}

/** The places from `first` on, once for each column. */
function placesFrom(first: number, rows: number, columns: number) {
  return pointsOf(
    new Float32Array(rows * columns).map((_, cell) => first + (cell % rows)),
    rows,
  );
}

/** An outside pool reads rows as they were given. So the walks mix not cells, but the places of the rows to take them from. */
export function attributeSelection(table: Table): Attributor<Fitted<CoverSelector>> {
  return (kernel, fitted, label) => {
    const { scorer, encoder, classes } = fitted;
    if (scorer.setting.pool instanceof PrecomputedPool) {
      throw new HyperboxesError(
        "contributions: a precomputed pool cannot answer the changed rows that this needs; give a pool of models",
        { code: "unavailable" },
      );
    }
    const { width, featuresOf } = encoder;
    const names = holdsRecords(table.slice(0, 1)) ? encoder.names : null;
    const standIns = drawStandIns(
      withCoverBoxes(fitted),
      Math.min(MOST_STAND_INS, standInCountOf(width)),
    ).map((row) => asGiven(encoder, row));
    const scoreAmong =
      (sources: readonly Cell[][]): Score =>
      ({ rows, lower }) => {
        const X = Array.from({ length: rows }, (_, row) => {
          const cells = featuresOf.map((_, column) => sources[lower[column * rows + row]][column]);
          return names ? Object.fromEntries(names.map((name, column) => [name, cells[column]])) : cells;
        });
        const scores = new Float64Array(rows);
        forEachBlock({ kernel, fitted, table: encoder.read(X), given: {} }, (block, start) =>
          scores.set(
            fitted.scorer
              .probabilities(kernel, block as never)
              .filter((_, cell) => cell % classes.length === label),
            start,
          ),
        );
        return scores;
      };
    const walks = new Walks(placesFrom(0, standIns.length, width), scoreAmong(standIns), new Random(0));
    return {
      baseline: walks.baseline,
      valuesOf({ rows }, start) {
        const sources = [
          ...standIns,
          ...cellLists(
            table,
            sequence(rows).map((row) => start + row),
          ),
        ];
        const values = new Float64Array(rows * encoder.columns.length);
        addCredits(
          values,
          encoder.columns.length,
          featuresOf.map(([first]) => first),
          walks.creditsOf(placesFrom(standIns.length, rows, width), scoreAmong(sources)),
        );
        return values;
      },
    };
  };
}
