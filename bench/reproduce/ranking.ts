import { bonferroniDunnTest, friedmanTest } from "../../src/index";
import { rankChart } from "./charts";
import type { Output } from "./output";

/** Tests whether the methods differ, and which differ from the first. `scores` has a row for each set. */
export function reportRanking(output: Output, title: string, methods: string[], scores: number[][]): void {
  if (scores.length < 2) return;
  const { chiSquared, f, criticalF, pValue } = friedmanTest(scores);
  const test = bonferroniDunnTest(scores);
  const differing = methods.filter((_, method) => test.differs[method]);
  output.note(
    `Friedman χ² = ${chiSquared.toFixed(2)}; Iman-Davenport F = ${f.toFixed(2)} against a critical ${criticalF.toFixed(2)}, p ${pValue < 0.0001 ? "< 0.0001" : `= ${pValue.toFixed(4)}`}`,
  );
  output.note(
    `Bonferroni-Dunn critical difference ${test.criticalDifference.toFixed(2)}; differing from ${methods[0]}: ${differing.join(", ") || "none"}`,
  );
  output.figure("ranks", rankChart(`${title}: mean rank on ${scores.length} sets`, methods, test));
}
