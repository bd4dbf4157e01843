import type { Part } from "./part";
import { bound } from "./parts/bound";
import { fhDes } from "./parts/fh-des";
import { mergeSettings } from "./parts/merge-settings";
import { featureSweep, memberSweep, topFeatures } from "./parts/sweeps";
import { bagging, singleLearners } from "./parts/tables";
import { variance } from "./parts/variance";

export const PARTS: Record<string, Part> = {
  "table-6": singleLearners("VI", 0.1),
  "table-8": singleLearners("VIII", 0.7),
  "table-10": bagging,
  "table-1": bound,
  "merge-settings": mergeSettings,
  members: memberSweep,
  features: featureSweep,
  "top-features": topFeatures,
  variance,
  "fh-des": fhDes,
};
