// Several blends as one: their layers side by side, and their nearest-box members pooled.

import { sum } from "../../core/arrays";
import type { Mixture } from "../../estimator/stream/state";
import { toOutputs } from "../boosted/fitted/outputs";
import { mixVotes } from "../weighted/mix";
import { type Blend, blendOf, type Layer, type PartName } from "./fitted/blend";
import { STREAMS } from "./settings";

function shareOf({ share = 1 }: Layer): number {
  return share;
}

function scaledLayer(layer: Layer, share: number): Layer {
  const { grid, boosted, linear } = layer;
  if (share === 1) return layer;
  return {
    grid,
    share: share * shareOf(layer),
    boosted: boosted && { ...boosted, unit: share * boosted.unit },
    linear: linear && { ...linear, weights: linear.weights.map((weight) => share * weight) },
  };
}

/** The lightest layer gives its share to the next newer one, which has learnt from its rows too. */
function withinLimit(layers: readonly Layer[]): readonly Layer[] {
  if (layers.length <= STREAMS.mostLayers) return layers;
  const shares = layers.map(shareOf);
  const lightest = shares.indexOf(Math.min(...shares.slice(1)), 1);
  const heir = scaledLayer(layers[lightest - 1], 1 + shares[lightest] / shares[lightest - 1]);
  return withinLimit(layers.toSpliced(lightest - 1, 2, heir));
}

export function mixBlends({ terms, biases, columns, main, record }: Mixture<Blend>): Blend {
  const total = (figureOf: (parts: Blend["parts"]) => number) =>
    sum(terms.map(({ scorer, share }) => share * figureOf(scorer.parts)));
  const weightOf = (name: PartName) => total(({ weights }) => weights[name]);
  const weights = { nearest: weightOf("nearest"), boosted: weightOf("boosted"), linear: weightOf("linear") };
  const votes = terms.flatMap(({ scorer: { parts }, share }) =>
    parts.nearest ? { scorer: parts.nearest, share: (share * parts.weights.nearest) / weights.nearest } : [],
  );
  const noBiases = biases.map(() => 0);
  const nearestRecord = { ...record, outOfBag: null };
  const layers = terms.flatMap(({ scorer, share }) =>
    scorer.parts.layers.map((layer) => scaledLayer(layer, share)),
  );
  const outputs = toOutputs(biases, record.classSizes.length);
  const parts = {
    weights,
    nearest:
      votes.length > 0 ? mixVotes({ terms: votes, biases: noBiases, columns, record: nearestRecord }) : null,
    layers: withinLimit(layers),
    biases: outputs.map((bias, output) => bias + total((own) => own.biases[output])),
    shifts: outputs.map((_, output) => total((own) => own.shifts[output])),
    sketch: main.parts.sketch,
    record,
  };
  return blendOf(parts, columns.length);
}
