// The FH-DES paper's comparison of selection methods over one pool of perceptrons.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { meanRanks, signTest } from "../../../src/index";
import { columnMeans, fixed, rowsWithMean } from "../output";
import type { Part } from "../part";
import { reportRanking } from "../ranking";
import { SELECTION_METHODS, selectionAccuracies } from "../selection";

/** The authors' average accuracies over their 30 sets, in %. */
const PUBLISHED: Record<string, number | undefined> = { "FH-DES-M": 81.89, "FH-DES-C": 81.43 };

/** Not published: measured on the same sets and protocol with the authors' code and DESlib. */
const REFERENCE: Record<string, number | undefined> = {
  "FH-GM": 81.58,
  "FH-GC": 81.0,
  "KNORA-U": 81.18,
  "KNORA-E": 81.68,
  "DES-KNN": 81.73,
  "META-DES": 81.82,
  OLA: 81.41,
  majority: 80.72,
  LCA: 78.86,
  MCB: 80.95,
  Rank: 81.16,
  "DES-P": 81.26,
  KNOP: 81.24,
  "single-best": 80.7,
  Oracle: 94.78,
};

/** The oracle sees the test labels, so it is a ceiling and not a rival. */
const isRanked = (_: unknown, method: number) => SELECTION_METHODS[method] !== "Oracle";

export const fhDes: Part<number[]> = {
  setNames: (folder) =>
    readdirSync(join(folder, "des"))
      .flatMap((file) => file.match(/^(.+)\.csv(?:\.gz)?$/)?.[1] ?? [])
      .sort(),
  measure: selectionAccuracies,
  report(measured, output) {
    output.table("sets", ["accuracy, %", ...SELECTION_METHODS], rowsWithMean(measured, 2));
    // Equal counts of right rows must tie, whatever the order in which their shares were summed.
    const scores = measured.map(({ result }) => result.map((score) => Number(score.toFixed(8))));
    const ranked = scores.map((row) => row.filter(isRanked));
    const rivals = SELECTION_METHODS.filter(isRanked);
    const [means, ranks] = [columnMeans(scores), meanRanks(ranked)];
    const column = (method: number) => scores.map((row) => row[method]);
    const record = (method: number) => {
      const { wins, ties, losses, significant } = signTest(column(0), column(method));
      return `${wins}/${ties}/${losses}${significant ? " *" : ""}`;
    };
    output.table(
      "summary",
      ["method", "accuracy, %", "published", "reference", "mean rank", `${rivals[0]} wins/ties/losses`],
      SELECTION_METHODS.map((method, at) => [
        method,
        fixed(means[at], 2),
        ...[PUBLISHED[method], REFERENCE[method], ranks[rivals.indexOf(method)]].map(
          (value) => value?.toFixed(2) ?? "",
        ),
        at > 0 && rivals.includes(method) ? record(at) : "",
      ]),
    );
    output.note(
      "Published and reference figures are averages over all 30 sets; the latter were measured with the authors' code and DESlib.",
    );
    output.note("* Significant by the sign test.");
    reportRanking(output, "Dynamic selection", rivals, ranked);
  },
};
