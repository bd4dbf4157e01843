// Table I of "Random Hyperboxes": the test error beside the bound from strength and correlation.

import { dpsFolds, type Fold } from "../../../src/index";
import { chart } from "../charts";
import { columnMeans, type Output, rowsWithMean } from "../output";
import type { Measured, Part } from "../part";
import { type PaperSet, paperEnsemble, paperSet, subset } from "../protocol";
import { paperSetNames, publishedTable } from "../published";

/** A bound is NaN if some fold has none. */
interface Figures {
  readonly error: number;
  readonly trainingBound: number;
  readonly outOfBagBound: number;
  /** On the training rows, from members that see `DISTINCT_SHARE` of them. */
  readonly smallBagBound: number;
}

interface Result {
  /** Rows for each class and feature. */
  readonly density: number;
  readonly CV: Figures;
  readonly DPS: Figures;
}

/** The density above which the paper found that its bound held. */
const DENSE = 20;
/** The share of the rows that a draw of half of them with replacement holds. It tests why the published bounds are higher. */
const DISTINCT_SHARE = 1 - Math.exp(-0.5);

function figuresOver(set: PaperSet, folds: readonly Fold[]): Figures {
  const [error, trainingBound, outOfBagBound, smallBagBound] = columnMeans(
    folds.map((fold) => {
      const [train, test] = [subset(set, fold.train), subset(set, fold.test)];
      const model = paperEnsemble().fit(train.X, train.y);
      const smallBags = paperEnsemble({ sampleRate: DISTINCT_SHARE }).fit(train.X, train.y);
      const boundOf = (ensemble: typeof model, outOfBag: boolean) =>
        ensemble.margins(train.X, train.y, { outOfBag }).errorBound ?? Number.NaN;
      return [
        1 - model.score(test.X, test.y),
        boundOf(model, false),
        boundOf(model, true),
        boundOf(smallBags, false),
      ];
    }),
  );
  return { error, trainingBound, outOfBagBound, smallBagBound };
}

function reportSlack(
  kind: string,
  densities: number[],
  slacks: Record<string, number[]>,
  output: Output,
): void {
  const isDense = (_: unknown, at: number) => densities[at] > DENSE;
  const held = (slack: number[]) =>
    `${slack.filter((value) => value >= 0).length} of ${slack.filter(Number.isFinite).length} sets`;
  for (const [label, slack] of Object.entries(slacks))
    output.note(
      `${kind}, ${label}: the bound holds on ${held(slack)}; at density over ${DENSE}, on ${held(slack.filter(isDense))}`,
    );
  // Out-of-bag bounds reach far above 1, and would flatten the other two series.
  const series = Object.entries(slacks)
    .slice(0, 2)
    .map(([label, slack]) => ({
      label,
      points: densities.map((density, at) => ({ x: density, y: slack[at] })),
    }));
  const titles = {
    title: `Table I, ${kind} folds: the bound holds above 0`,
    xTitle: "rows ÷ classes ÷ features",
    yTitle: "bound − test error",
  };
  output.figure(kind.toLowerCase(), chart({ ...titles, series, isLogX: true }));
}

function reportFolds(
  kind: "CV" | "DPS",
  measured: readonly Measured<Result>[],
  output: Output,
  folder: string,
): void {
  const published = publishedTable(folder, "I");
  const sets = measured.map(({ name, result }) => ({
    name,
    density: result.density,
    ...result[kind],
    paperError: published(name, `RH test error (4-fold ${kind})`),
    paperBound: published(name, `RH upper bound (4-fold ${kind})`),
  }));
  output.table(
    kind.toLowerCase(),
    [
      `${kind} folds`,
      "density",
      "test error",
      "published",
      "bound",
      "published",
      "out-of-bag bound",
      `bound at rate ${DISTINCT_SHARE.toFixed(2)}`,
    ],
    rowsWithMean(
      sets.map((set) => ({
        name: set.name,
        result: [
          set.density,
          set.error,
          set.paperError,
          set.trainingBound,
          set.paperBound,
          set.outOfBagBound,
          set.smallBagBound,
        ],
      })),
    ),
  );
  const slacks = {
    "training rows": sets.map((set) => set.trainingBound - set.error),
    published: sets.map((set) => set.paperBound - set.paperError),
    "out of bag": sets.map((set) => set.outOfBagBound - set.error),
  };
  reportSlack(
    kind,
    sets.map(({ density }) => density),
    slacks,
    output,
  );
}

export const bound: Part<Result> = {
  setNames: paperSetNames,
  measure(folder, name) {
    const set = paperSet(folder, name);
    return {
      density: set.X.length / new Set(set.y).size / set.X[0].length,
      CV: figuresOver(set, set.folds),
      DPS: figuresOver(set, dpsFolds(set.X, set.y)),
    };
  },
  report(measured, output, folder) {
    output.note(
      "Density is rows ÷ classes ÷ features. A set has no bound if its strength is not positive in some fold.",
    );
    for (const kind of ["CV", "DPS"] as const) reportFolds(kind, measured, output, folder);
  },
};
