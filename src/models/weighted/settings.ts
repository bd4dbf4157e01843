// Every tuning value of the default ensemble, in the order in which training uses them.
// Values that saved files depend on are not tuning values, and are in fitted/.

// The size of the ensemble and of its search (train.ts)

export const MEMBERS = 50;
/** Past the least of PROXY_ROWS, members are large and steady, so fewer are worth their time and bytes. */
export const MEMBERS_ON_MANY_ROWS = 32;
/** Each member beyond those of a large table adds this many candidates to LEAST_CANDIDATES. */
export const CANDIDATES_PER_MEMBER = 4.45;
export const LEAST_CANDIDATES = 80;
export const VALIDATION_ROWS = 3000;
/** Candidates draw from an eighth of the rows, within these limits. */
export const PROXY_ROWS = [2500, 10_000];
/** Boxes grow with the rows where classes overlap, so only a cap keeps huge tables quick. */
export const FULL_ROWS = 60_000;
/** The loss for each row that a member of a million bounds must save to be worth its time. */
export const PRICE_OF_MILLION_BOUNDS = 0.3;

// Row weights (observations.ts)

/** A row under this share of its class's mean weight is learnt by fewer members, in proportion. */
export const LIGHT_ROW_SHARE = 0.5;

// The grid (learn-grid.ts)

export const INFORMATIVE_Z = 2.5;

// The relevance of columns (relevance.ts)

/** The z score that a column which matters is taken to have, when weighing it against one that does not. */
export const TYPICAL_Z = 2.5;
/** A stronger column is drawn only a little more often, or the members would all be alike. */
export const EFFECT_POWER = 0.25;
/** A member has up to 3·√p of the p columns in play, but within these limits. */
export const FEATURE_LIMITS = [8, 32];
export const SPARSE_SHARE = 1 / 8;
export const LEAST_SPARSE_FEATURES = 4;

// The rounds of the search (search.ts)

export const ROUNDS = 3;
/** Among many noise columns, the first rounds mostly go to finding the others. */
export const SPARSE_ROUNDS = 5;
/** The share of draws that ignores the evidence of relevance. */
export const FIRST_EXPLORATION = 0.25;
export const LATER_EXPLORATION = 0.05;
/** With fewer validation rows, breeding from the heaviest candidates fits their noise. */
export const LEAST_ROWS_TO_BREED = 2500;
export const BRED_SHARE = 0.8;
/** The heaviest few predict well enough to show which errors a column could explain. */
export const RETEST_MEMBERS = 16;

// The candidates (candidate.ts)

/** Noisy tables are best served by small samples and wide boxes, clean ones by the opposite. Validation decides. */
export const SHARES = [0.05, 0.25, 0.75, 0.85];
export const THETAS = [0.04, 0.08, 0.15, 0.3, 0.6];
/** The chance that a bred candidate keeps each feature and setting of its parent. */
export const INHERITANCE = 0.8;

// The margin matrix (margin-matrix.ts)

export const MOST_RIVALS = 4;
export const ROUGH_RIVALS = 2;
/** This many of the latest members tell which rivals are the strongest. */
export const REFERENCE_MEMBERS = 24;
export const ROUGH_REFERENCE_MEMBERS = 12;
export const MOST_MINIBATCH_ROWS = 224;

// The loss (loss.ts)

export const TYPICAL_TOTAL_WEIGHT = 8;
export const TOTAL_PENALTY = 0.3;
export const SPREAD_PENALTY = 4;
export const BIAS_PENALTY = 1;
export const MINIBATCHES_A_STEP = 2;

// The optimiser (coefficients.ts)

export const ADAM_STEPS = 70;
export const LEARNING_RATE = 0.18;
export const GRADIENT_DECAY = 0.8;
export const SQUARES_DECAY = 0.95;

// Confidence (shrinkage.ts)

/** Out-of-bag accuracy errs low, so confidence may pass it by this much. */
export const SPARE_CONFIDENCE = 0.02;
/** Above 0, so that the order of the classes stays. */
export const LEAST_SHRINKAGE = 0.02;

// Streams (algorithm.ts, mix.ts)

export const QUICK_MEMBERS = 12;
export const QUICK_CANDIDATES = 18;
export const MOST_POOLED_MEMBERS = 80;
