// Weighted F1 as one quantity varies: the members, their features, or the features of one IOL-GFMM.

import { IolGfmm, weightedF1 } from "../../../src/index";
import { chart } from "../charts";
import { columnMeans, rowsWithMean } from "../output";
import type { Part } from "../part";
import { meanF1, type PaperSet, paperEnsemble, paperSet, STUDY_SETS, subset } from "../protocol";

const MEMBER_COUNTS = [5, 10, 25, 50, 100, 150, 200];
const FEATURE_PERCENTS = [5, 10, 20, 40, 60, 80, 100];

function sweep(
  title: string,
  xTitle: string,
  steps: number[],
  scoresOf: (set: PaperSet) => number[],
): Part<number[]> {
  return {
    setNames: () => STUDY_SETS,
    measure: (folder, name) => scoresOf(paperSet(folder, name)),
    report(measured, output) {
      output.note(`${title}: weighted F1`);
      output.table("sets", [xTitle, ...steps.map(String)], rowsWithMean(measured));
      const series = measured.map(({ name, result }) => ({
        label: name,
        points: result.map((y, step) => ({ x: steps[step], y })),
      }));
      output.figure("curves", chart({ title, xTitle, yTitle: "weighted F1", series, hasLines: true }));
    },
  };
}

function featureCounts({ X }: PaperSet): number[] {
  return FEATURE_PERCENTS.map((percent) => Math.ceil((percent * X[0].length) / 100));
}

/** The features are ranked inside each fold, so test rows play no part in the choice. */
function topFeatureScores(set: PaperSet): number[] {
  return columnMeans(
    set.folds.map((fold) => {
      const { X, y } = subset(set, fold.train);
      const ranked = paperEnsemble().fit(X, y).featureImportances(X, y);
      return featureCounts(set).map((count) => {
        const columns = ranked.slice(0, count).map(({ column }) => column);
        const [train, test] = [subset(set, fold.train, columns), subset(set, fold.test, columns)];
        return weightedF1(test.y, new IolGfmm({ scale: false }).fit(train.X, train.y).predict(test.X));
      });
    }),
  );
}

export const memberSweep = sweep("Random Hyperboxes as it grows", "members", MEMBER_COUNTS, (set) =>
  MEMBER_COUNTS.map((estimators) => meanF1(paperEnsemble({ estimators }), set)),
);

export const featureSweep = sweep(
  "Random Hyperboxes as its members widen",
  "maxFeatures, % of all",
  FEATURE_PERCENTS,
  (set) => featureCounts(set).map((maxFeatures) => meanF1(paperEnsemble({ maxFeatures }), set)),
);

export const topFeatures = sweep(
  "One IOL-GFMM on the most important features",
  "features kept, %",
  FEATURE_PERCENTS,
  topFeatureScores,
);
