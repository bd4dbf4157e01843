// Every tuning value of the linear term and the blend. None is chosen for a data set.

export const LINEAR = {
  /** It reads every axis, so on a wider grid their scales would take many megabytes. */
  mostAxes: 4096,
  /** The penalty is sought on a sample of the rows, with about this many products in a pass over them. */
  trialProducts: 2e6,
  leastTrialRows: 2048,
  mostTrialRows: 8192,
  /** An indicator's weight is penalised as that of a number with this deviation. */
  indicatorDeviation: 0.4,
  /** The penalty starts at this share of the rows and terms, and falls while the held-out loss falls by `leastProgress`. */
  firstPenaltyShare: 0.125,
  penaltyFactor: 4,
  leastPenalty: 0.02,
  leastProgress: 0.003,
  iterations: 12,
  finalIterations: 25,
};

export const BLENDING = {
  validationRows: 10_000,
  validationCells: 100_000,
  /** The penalties on a weight's distance from an equal share, and on a bias's from the prior. */
  pull: 8,
  biasPull: 20,
  iterations: 15,
  /** The share of the loss that a part must save to be kept. It rises with the part's boxes. */
  price: 0.0005,
  priceOfBox: 8e-7,
  highestPrice: 0.025,
  /** For that share, each row's loss counts as this much higher, since a loss near 0 is not worth lowering. */
  lossFloor: 0.02,
  /** The summed loss that the nearest-box members must save at least, and that which a blend may save by chance. */
  leastNearestGain: 1.5,
  chanceGain: 2.5,
  leastFactor: 0.5,
};

export const NEAREST = {
  /** Up to this many rows, all members are quick enough to train without a trial. */
  untriedRows: 1500,
  /** The trial's members have fixed settings, since few are compared. `price` is the share of the loss that they must save. */
  trial: { estimators: 6, candidates: 18, theta: 0.1, share: 0.6, mostRows: 36_000, price: 0.008 },
  /** Where the other parts could afford fewer rows of each class than this, it is the only part. */
  leastRowsAClass: 100,
  leastValidationRows: 10,
  /** Under `maxBoxes`, it is tried if the boosted boxes leave this many for each class. */
  leastBoxesAClass: 100,
};

export const SKETCH = {
  quantiles: 16,
  leastQuantiles: 4,
  mostCells: 4096,
};

export const STREAMS = {
  mostLayers: 4,
};
