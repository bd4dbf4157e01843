// The paper does not give AGGLO-2's similarity settings. This shows how far they move its column of Table VIII.

import { Agglo2 } from "../../../src/index";
import { SIMILARITIES } from "../../../src/kernel/contract/training";
import { mean } from "../../support/report";
import { fixed, rowsWithMean } from "../output";
import type { Part } from "../part";
import { meanF1, paperSet } from "../protocol";
import { paperSetNames, publishedTable } from "../published";

const SETTINGS = SIMILARITIES.flatMap((similarity) =>
  [0, 0.5, 0.8, 0.9].map((minSimilarity) => ({ similarity, minSimilarity })),
);

export const mergeSettings: Part<number[]> = {
  setNames: paperSetNames,
  measure(folder, name) {
    const set = paperSet(folder, name);
    return SETTINGS.map((settings) =>
      meanF1(new Agglo2({ theta: 0.7, scale: false, tieRule: "manhattan", ...settings }), set),
    );
  },
  report(measured, output, folder) {
    const published = publishedTable(folder, "VIII");
    const titles = SETTINGS.map(({ similarity, minSimilarity }) => `${similarity} ≥ ${minSimilarity}`);
    output.table(
      "sets",
      ["AGGLO-2, θ = 0.7", "published", ...titles],
      rowsWithMean(
        measured.map(({ name, result }) => ({ name, result: [published(name, "AGGLO-2"), ...result] })),
      ),
    );
    output.table(
      "summary",
      ["similarity", "weighted F1", "difference", "mean distance on a set"],
      titles.map((title, at) => {
        const scores = measured.map(({ result }) => result[at]);
        const gaps = measured.map(({ name }, set) => scores[set] - published(name, "AGGLO-2"));
        return [title, ...[scores, gaps, gaps.map(Math.abs)].map((values) => fixed(mean(values)))];
      }),
    );
  },
};
