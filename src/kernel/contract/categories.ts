// The numbers that stand for the cells of a category column in samples.

export const MISSING_CATEGORY = 0;
export const UNSEEN_CATEGORY = 1;
export const FIRST_CATEGORY = 2;
