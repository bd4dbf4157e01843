// Every tuning value of novelty. None is chosen for a data set.

export const SAMPLE = {
  /** The boxes are made from this many rows, and the distances of this many others are counted. Wide rows are fewer. */
  boxRows: 1024,
  heldRows: 2048,
  mostCells: 2 ** 16,
  leastRows: 256,
};

export const AXES = {
  most: 512,
  /** This share of the values at each end lies outside 0 to 1. */
  tailShare: 0.004,
  /** Where fewer of the rows than this have a category of their own, an unseen category is a surprise. */
  singleShare: 0.003,
  mostCommon: 8,
};

export const BOXES = {
  /** Of boxes times axes. */
  mostCells: 1400,
  least: 4,
  most: 96,
  leastRows: 5,
  /** A box reaches this many standard deviations from its rows' mean. */
  reach: 1,
};

export const MEMBERS = {
  /** The mean distance to the members counts this many times as much as the mean distance to the summary boxes. */
  weight: 6,
  /** Members that hold nearly every row must not make one step of their grid look far. */
  mostFactor: 30,
  heldRows: 1000,
  /** A row's distance is estimated from the members that did not learn it, if there are this many. */
  leastHeldOut: 2,
};

export const UPDATES = {
  /** The most rows of a batch that are measured. Of smaller batches than `period`, one is measured for every `period` rows. */
  mostRows: 1024,
  period: 16,
  /** The boxes are made again after this many measured rows, or as many as they stand for. */
  rowsBetween: 2048,
  leastRows: 32,
  mostCells: 2 ** 17,
  /** They are made again at once if this share of those rows was unfamiliar. */
  unfamiliarShare: 0.1,
  leastUnfamiliar: 16,
  unfamiliarAbove: 0.99,
  /** The earlier rows count at most this many times as much as the recent ones. */
  mostEarlier: 3,
  /** The histogram's counts are halved when they pass this total. */
  mostCounted: 8192,
  leastCounted: 500,
  /** An axis is widened if more of the recent values than this lie beyond it. */
  outsideShare: 0.02,
};
