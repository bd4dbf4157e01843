// Every kind of scorer, for those who predict from a file without its estimator: `hyperboxes/predict` and workers.

import { demand } from "../file/checks";
import type { ModelFile, ScorerReader } from "../fitted/model-file";
import type { Scorer } from "../fitted/scorer";
import { readBlend } from "../models/blend/fitted/format";
import { readCoverSelector, readNeighbourSelector } from "../models/selection/fitted/format";
import { readNearestBox } from "../models/single/fitted/nearest-box";
import { readPlainVote } from "../models/voting/fitted/plain-vote";
import { readWeightedVote } from "../models/weighted/fitted/format";

const READERS: Readonly<Record<string, ScorerReader<Scorer>>> = {
  blend: readBlend,
  "nearest box": readNearestBox,
  "plain vote": readPlainVote,
  "weighted vote": readWeightedVote,
  "cover selector": readCoverSelector,
  "neighbour selector": readNeighbourSelector,
};

export function readScorer(file: ModelFile): Scorer {
  demand(Object.hasOwn(READERS, file.scorer.kind), "kind of scorer");
  return READERS[file.scorer.kind](file);
}
