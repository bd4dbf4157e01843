// Every tuning value of learning from a stream. None is chosen for a data set.

export const MEMORY = {
  mostRows: 40_000,
  mostCells: 4e6,
  leastRows: 100,
  /** It is thinned once it has grown this far past its limit. */
  slack: 1.125,
  /** The newest rows, up to this share of the limit, are never thinned. */
  newestShare: 0.25,
  /** This share of the limit is divided evenly among the classes, so that the rare ones are spared. */
  sparedShare: 0.25,
  /** Classes are weighted back to their true sizes once one has been thinned this many times as much as another. */
  leastImbalance: 1.5,
};

export const REFITS = {
  /** A refit is wanted once the rows, or those of one class, have grown by these shares. */
  growth: 0.1,
  classGrowth: 0.25,
  /** A refit costs its rows and `fixedCost`. A row earns from `leastCredit` in a call of its own to `mostCredit` in a batch. */
  fixedCost: 3000,
  leastCredit: 0.45,
  mostCredit: 9,
  rowsACredit: 6,
  /** The credit starts at, and cannot pass, the cost of this many refits. */
  savedRefits: 3,
  /** Whatever the credit, it refits up to `alwaysRows` rows, and then when they or those of one class have grown this much. */
  alwaysRows: 8,
  forcedGrowth: 1,
  forcedClassGrowth: 3,
  /** Among the first rows after a fit, one error is reason enough. */
  promptRows: 32,
  /** Among more categories than this, a new one is no reason. */
  fewCategories: 100,
  /** A column with more categories than this, and than half of its rows, is mostly distinct. */
  leastDistinct: 8,
  /** A wider table keeps only the scales that the model reads. */
  mostUnreadColumns: 1024,
};

/** For a model whose rows are not all in memory. */
export const EARLIER = {
  standIns: 4000,
  mostStandInCells: 1.5e6,
  leastStandInsAClass: 30,
  /** A stand-in's own class is this many times as likely as the model says. */
  ownClassOdds: 4,
  /** The refitted model gets at least this share, times a power of the share of the rows that are in memory. */
  refittedShare: 0.4,
  coveragePower: 4,
  /** The most that the earlier model keeps after a surprise, and the least that is worth its boxes. */
  shareAfterSurprise: 0.4,
  leastShare: 0.15,
  /** It is given up if a surprise comes with this share of a column's new values beyond `scaledRange`. */
  offRangeShare: 0.1,
  scaledRange: [-0.1, 1.1],
};

export const SUMMARY = {
  mostRows: 12_000,
  mostCells: 250_000,
  leastGroupRows: 5,
  /** Numbers are rounded to this many steps of their range. */
  steps: 256,
  /** A column's relevance is measured on this many bins, and is at least this share of the mean. */
  bins: 4,
  leastRelevance: 0.05,
};

export const ALARM = {
  /** Two cumulative sums test whether the odds of an error have risen by these factors. The first is for sudden changes. */
  oddsFactors: [6, 1.6],
  thresholds: [10, 7],
  /** A sum is cut to this many times its threshold, so that it falls silent soon after a cure. */
  ceiling: 1.5,
  /** The usual error rate is a mean over this many rows. The out-of-bag score of a fit counts as at most `priorRows`. */
  horizon: 2000,
  priorRows: 200,
  errorRates: [0.005, 0.9],
};

export const DRIFT = {
  leastRows: 120,
  /** The most new rows in a test: after a batch, and after a call with few rows. */
  mostRows: 1200,
  mostSingleRows: 300,
  /** A test costs this much credit for each of them. */
  costOfRow: 3,
  /** Earlier rows for each new one in the model that learns both. */
  earlierRows: 2,
  /** That model's Brier score must be this much worse: in standard errors, with and without an alarm, and as a factor. */
  zAfterAlarm: 1.5,
  zOtherwise: 2.5,
  leastFactor: 1.05,
  /** Rows that can be told from the earlier ones this well lie elsewhere, and contradict nothing. */
  separation: 0.95,
  /** A column is a clock if it rises in this share of `risingPairs` pairs of rows, which lie `risingLag` of the memory apart. */
  risingShare: 0.9,
  risingPairs: 200,
  risingLag: 0.5,
  /** Before a refit on this many rows, their newest quarter is tested even without an alarm. */
  leastRoutineRows: 2000,
  routineShare: 0.25,
  /** The rows that a class keeps if it has not come since the change: one that is merely rare, and one that is away. */
  rowsOfRareClass: 30,
  rowsOfAbsentClass: 300,
};

export const RECENT = {
  rows: 300,
  leastRows: 64,
  /** A row's weight halves with each `halfLife` newer rows. */
  halfLife: 100,
  /** It is trained after each batch of `batchRows`, but only every `singleRows` rows that come in smaller calls. */
  batchRows: 32,
  singleRows: 1500,
  /** The mixtures are compared every `batchRows` rows, or `promptRows` while one is in use, on at most `mostRows`. */
  promptRows: 8,
  mostRows: 2000,
  shares: [0, 0.25, 0.5, 0.75],
  /** The loss that a mixture saves is summed over about `horizon` rows, less `price` a row, and must reach `leastGain`. */
  horizon: 1000,
  price: 0.004,
  leastGain: 4,
  /** The recent model is trained while its best mixture is above this. */
  leastPromise: -1,
  /** The running bias moves by this many times the mean error since the last review, but by at least `leastBiasRate` a row. */
  biasStep: 2.4,
  leastBiasRate: 0.05,
  /** It decays at this share of its rate. */
  biasDecay: 0.2,
  /** A class is away once both this many rows, and `expectedRows` of its usual spacings, have passed without it. */
  absenceRows: 150,
  expectedRows: 12,
};

export const SCORE = {
  rows: 500,
  /** Drift that is found this many rows late leaves the refit's own score, since the scored rows describe a model that is gone. */
  outdatedRows: 1000,
};

export const REPEATS = {
  hashes: 128,
  /** A batch is a repeat if it has `leastRows`, and more than this share of its sampled rows were seen before. */
  repeatedShare: 0.45,
  leastRows: 10,
  /** Where more than this share of about `horizon` sampled rows were equal by chance, an equal row is no sign of one. */
  mostUsualShare: 0.1,
  horizon: 64,
};
