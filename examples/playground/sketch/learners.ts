import {
  Agglo2,
  AggloSm,
  Efmnn,
  Fmnn,
  IolGfmm,
  Knefmnn,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
} from "hyperboxes";

export const LEARNERS = [
  {
    title: "IOL-GFMM",
    Kind: IolGfmm,
    note: "A box grows only where it meets no other class, and never shrinks.",
  },
  {
    title: "Online GFMM",
    Kind: OnlineGfmm,
    note: "A box grows first, and is then cut back from other classes.",
  },
  {
    title: "Fuzzy min-max",
    Kind: Fmnn,
    note: "Simpson's original network. θ limits the mean width, so boxes can be long.",
  },
  {
    title: "Enhanced fuzzy min-max",
    Kind: Efmnn,
    note: "θ limits every side, and overlaps are undone by nine cases.",
  },
  {
    title: "K-nearest fuzzy min-max",
    Kind: Knefmnn,
    note: "Tries several near boxes before it starts a new one.",
  },
  {
    title: "Refined fuzzy min-max",
    Kind: Rfmnn,
    note: "A new box splits the boxes of other classes that it falls in.",
  },
  {
    title: "AGGLO-2",
    Kind: Agglo2,
    note: "Every point starts as a box, and each in turn merges with its best partner.",
  },
  {
    title: "AGGLO-SM",
    Kind: AggloSm,
    note: "Every point starts as a box, and the most similar pair merges first.",
  },
  {
    title: "Random Hyperboxes (ensemble)",
    Kind: RandomHyperboxes,
    note: "Many members, each on some of the points and axes, share a weighted vote.",
  },
];

export type Learner = (typeof LEARNERS)[number];
