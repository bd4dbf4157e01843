// The two groups of data sets, and what is asked of the contenders on each.

export const GROUPS = {
  /** Records in, and probabilities out. */
  business: {
    sets: [
      ...["access", "attrition", "bank", "card_default", "cells", "electrical_grid"],
      ...["electricity", "employee", "hpc_jobs", "lending_club", "telco"],
    ]
      .map((name) => `business/${name}`)
      .concat("mixed/adult"),
    takesRecords: true,
    ours: ["HyperboxClassifier", "BoostedHyperboxes", "RandomHyperboxes"],
    natives: ["CatBoost", "XGBoost", "XGBoost, coded matrix", "scikit-learn forest"],
    onnx: ["boosted"],
  },
  /** A matrix of numbers in, and labels out. */
  speed: {
    sets: ["rh/ringnorm", "rh/waveform", "rh/landsat_satellite", "large/letter", "large/magic"],
    takesRecords: false,
    ours: ["HyperboxClassifier", "RandomHyperboxes", "paper preset"],
    natives: ["CatBoost", "XGBoost", "LightGBM", "scikit-learn forest"],
    onnx: ["forest", "boosted"],
  },
} as const;

export type Group = (typeof GROUPS)[keyof typeof GROUPS];

export function groupNamed(name: string): Group | undefined {
  return Object.hasOwn(GROUPS, name) ? GROUPS[name as keyof typeof GROUPS] : undefined;
}
