// Tables VI, VIII and X of "Random Hyperboxes": the ensemble against single learners and bagging.

import {
  Agglo2,
  Efmnn,
  Fmnn,
  HyperboxBagging,
  IolGfmm,
  Knefmnn,
  meanRanks,
  OnlineAgglo2,
  OnlineGfmm,
  Rfmnn,
} from "../../../src/index";
import { columnMeans, fixed, type Output, rowsWithMean } from "../output";
import type { Part } from "../part";
import { meanF1, paperEnsemble, paperSet, type Template } from "../protocol";
import { paperSetNames, publishedTable } from "../published";
import { reportRanking } from "../ranking";

/** The paper gives the tie rule but not the similarity. This one comes nearest to Table VIII in `merge-settings`. */
const MERGING = { tieRule: "manhattan", similarity: "longest", minSimilarity: 0.5 } as const;

function summarise(output: Output, methods: string[], ours: number[][], theirs: number[][]): void {
  const [means, publishedMeans] = [ours, theirs].map(columnMeans);
  const [ranks, publishedRanks] = [ours, theirs].map((scores) => meanRanks(scores));
  output.table(
    "summary",
    ["method", "weighted F1", "published", "difference", "largest on a set", "mean rank", "published"],
    methods.map((method, at) => [
      method,
      ...[means[at], publishedMeans[at], means[at] - publishedMeans[at]].map((value) => fixed(value)),
      fixed(Math.max(...ours.map((row, set) => Math.abs(row[at] - theirs[set][at])))),
      fixed(ranks[at], 2),
      fixed(publishedRanks[at], 2),
    ]),
  );
}

/** The keys of `templates` are the methods' names in the published table. */
function comparison(table: string, theta: number, templates: Record<string, Template>): Part<number[]> {
  const methods = Object.keys(templates);
  return {
    setNames: paperSetNames,
    measure(folder, name) {
      const set = paperSet(folder, name);
      return Object.values(templates).map((template) => meanF1(template, set));
    },
    report(measured, output, folder) {
      const published = publishedTable(folder, table);
      const ours = measured.map(({ result }) => result);
      const theirs = measured.map(({ name }) => methods.map((method) => published(name, method)));
      const paired = measured.map(({ name, result }, set) => ({
        name,
        result: result.flatMap((score, method) => [score, theirs[set][method]]),
      }));
      const header = ["weighted F1", ...methods.flatMap((method) => [method, "published"])];
      output.table("sets", header, rowsWithMean(paired));
      summarise(output, methods, ours, theirs);
      reportRanking(output, `Table ${table}, θ = ${theta}`, methods, ours);
    },
  };
}

export function singleLearners(table: string, theta: number): Part<number[]> {
  const options = { theta, scale: false };
  return comparison(table, theta, {
    RH: paperEnsemble({ theta }),
    "IOL-GFMM": new IolGfmm(options),
    "Onln-GFMM": new OnlineGfmm(options),
    FMNN: new Fmnn(options),
    EFMNN: new Efmnn(options),
    KNEFMNN: new Knefmnn(options),
    RFMNN: new Rfmnn(options),
    "AGGLO-2": new Agglo2({ ...options, ...MERGING }),
    "Onln-GFMM + AGGLO-2": new OnlineAgglo2({ ...options, ...MERGING }),
  });
}

/** Fewer than the 100 of the other ensembles: merging that many takes minutes on each of the largest sets. */
const MERGED_MEMBERS = 20;

const baggingTable = comparison("X", 0.1, {
  RH: paperEnsemble(),
  "Ens-IOL-GFMM (DL)": new HyperboxBagging({ level: "decision", scale: false }),
  "Ens-IOL-GFMM (ML)": new HyperboxBagging({ level: "model", estimators: MERGED_MEMBERS, scale: false }),
});

export const bagging: Part<number[]> = {
  ...baggingTable,
  report(measured, output, folder) {
    output.note(`DL is the decision level. ML is the model level, here with only ${MERGED_MEMBERS} members.`);
    baggingTable.report(measured, output, folder);
  },
};
