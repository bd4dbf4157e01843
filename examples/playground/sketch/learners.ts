export const LEARNERS = [
  {
    title: "IOL-GFMM",
    kind: "IolGfmm",
    note: "A box grows only where it meets no other class, and never shrinks.",
  },
  {
    title: "Online GFMM",
    kind: "OnlineGfmm",
    note: "A box grows first, and is then cut back from other classes.",
  },
  {
    title: "Fuzzy min-max",
    kind: "Fmnn",
    note: "Simpson's original network. θ limits the mean width, so boxes can be long.",
  },
  {
    title: "Enhanced fuzzy min-max",
    kind: "Efmnn",
    note: "θ limits every side, and overlaps are undone by nine cases.",
  },
  {
    title: "K-nearest fuzzy min-max",
    kind: "Knefmnn",
    note: "Tries several near boxes before it starts a new one.",
  },
  {
    title: "Refined fuzzy min-max",
    kind: "Rfmnn",
    note: "A new box splits the boxes of other classes that it falls in.",
  },
  {
    title: "AGGLO-2",
    kind: "Agglo2",
    note: "Every point starts as a box, and each in turn merges with its best partner.",
  },
  {
    title: "AGGLO-SM",
    kind: "AggloSm",
    note: "Every point starts as a box, and the most similar pair merges first.",
  },
  {
    title: "Random Hyperboxes (ensemble)",
    kind: "RandomHyperboxes",
    note: "Many members, each on some of the points and axes, share a weighted vote.",
  },
  {
    title: "Boosted hyperboxes",
    kind: "BoostedHyperboxes",
    note: "Each round cuts the plot into boxes, which correct the errors of the rounds before.",
  },
  {
    title: "HyperboxClassifier (recommended)",
    kind: "HyperboxClassifier",
    note: "Blends boosted boxes, nearest boxes and a linear part, and keeps those that help.",
  },
] as const;

export type LearnerKind = (typeof LEARNERS)[number]["kind"];

/** Unscaled, θ is a share of the plot's side wherever the points lie. The boosted models have no θ. */
export function optionsFor(kind: LearnerKind, theta: number): { theta?: number; scale?: false } {
  return kind === "BoostedHyperboxes" || kind === "HyperboxClassifier" ? {} : { theta, scale: false };
}
