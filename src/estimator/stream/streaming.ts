import { oneOf } from "../../core/options";
import type { LearningAlgorithm } from "../algorithm";
import { withRowsOfFit } from "./begin";
import { readStream, writeStream } from "./format";
import { learnFromStream, streamOf } from "./learn-stream";
import { recentScoreOf } from "./score";
import type { Mixable, StreamAlgorithm } from "./state";

export const forgetValidator = /* @__PURE__ */ oneOf(true, false);

/** The algorithm with a `partialFit` that follows a stream. */
export function streaming<Core extends Mixable>(algorithm: StreamAlgorithm<Core>): LearningAlgorithm<Core> {
  return {
    ...algorithm,
    learnMore: (trainer, earlier, X, y, given) =>
      learnFromStream({ ...trainer, algorithm }, earlier, X, y, given),
    stream: {
      afterFit: withRowsOfFit,
      read: (fitted, file) => readStream(algorithm, fitted, file),
      write: (fitted, hasKeptRows) => writeStream(algorithm, streamOf(fitted), hasKeptRows),
      scoreOf: (fitted) => recentScoreOf(streamOf(fitted)),
      driftOf: (fitted) => streamOf(fitted).stream.drift,
    },
  };
}
