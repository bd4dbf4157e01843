// Every tuning value of the grid and the boosted boxes. None is chosen for a data set.
// Values that saved files depend on are not tuning values, and are in fitted/.

export const FOLDS = 6;

/** Memory and time grow with rows times classes, so a table with more is thinned. */
export const MOST_LOGITS = 4e6;

export const GRID = {
  /** The steps below are left free, so that missing cells lie apart. */
  firstStep: 32,
  lastStep: 255,
  /** A number's place is a blend of its encoded value, its rank among the rows, and its rank among the distinct values. */
  rowRankShare: 0.2,
  valueRankShare: 0.35,
  knots: 24,
  sampleRows: 8192,
};

export const CATEGORIES = {
  /** Each category's class shares are drawn towards the overall shares by this many rows. */
  smoothingRows: 2,
  mostDirections: 3,
  /** Up to `mostPlain` categories are coded from all rows, if they have `leastPlainRows` each on average. */
  mostPlain: 32,
  leastPlainRows: 40,
  alwaysPlain: 8,
  /** Among more, only a category with this many rows is. */
  largeRows: 200,
  /** Pairs are sought among the columns with the most categories. Cuts alone can tell apart under `leastPairCells` combinations. */
  mostPairColumns: 12,
  leastPairCells: 30,
  mostPairs: 12,
  leastPairZ: 3,
  backfittingRows: 4,
};

export const BOOSTING = {
  rate: 0.2,
  /** Where the budget allows few rounds, the rate rises until they add up to `leastTotalRate`. */
  leastTotalRate: 25,
  highestRate: 0.5,
  /** Noisy tables stop early, while rounds are small. The size doubles whenever the rates have added up to `doubling`. */
  firstBoxes: 6,
  doubling: 3,
  mostBoxesARound: 64,
  /** A round draws this share of a fold's rows, within these limits. */
  rowShare: 0.33,
  leastDrawnRows: 64,
  mostDrawnRows: 50_000,
  /** The part of a row's chance that does not depend on its error. */
  importanceFloor: 0.05,
  /** A round searches this times √p of the p axes, within these limits. */
  axesByRoot: 2.5,
  leastAxes: 12,
  mostAxes: 256,
  /** Where it searches under this share of them, half are those of the first `keptCuts` cuts of the last rounds. */
  sparseShare: 0.5,
  keptCuts: 8,
  /** Wide bins at a random offset are quick and smooth. From `fineRows` rows on, one stage in `finePeriod` has a bin for each step. */
  shift: 4,
  fineRows: 10_000,
  finePeriod: 3,
  l2: 1.25,
  leastHessian: 0.01,
  /** Both are in units of the gain of chance. */
  leastGain: 0.001,
  noise: 0.3,
  /** A cut stays if it saves half this much loss on all the rows. Fewer rows than these need less, in proportion. */
  leastKeptGain: 1.2,
  leastKeptGainRows: 2000,
  /** The folds meet after each stage, and stop after `patience` stages without `leastProgress` in the mean held-out loss. */
  roundsAStage: 5,
  patience: 2,
  leastProgress: 0.0001,
  /** Fewer rows must gain as much in all as this many, or a handful would be boosted to the last round. */
  leastProgressRows: 500,
  mostRounds: 300,
  /** The budgets: of boxes times outputs, and of rounds times rows times outputs. */
  mostValues: 600_000,
  mostWork: 1e8,
  /** Under a tight budget fewer folds are kept, so that each has this many boxes. */
  leastBoxesAFold: 2500,
  /** A tight budget is spread over at least this many rounds. */
  leastRounds: 40,
};
