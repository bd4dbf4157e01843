// The methods that the FH-DES paper compares with. Each gives a competence and a way to select by it.

import { sequence, sum } from "../../../core/arrays";
import type { Query } from "./dsel";

/** What the method learnt in `fit`, as a competence. */
export type Learnt = (query: Query, member: number) => number;

export interface Method {
  /** What it keeps of DSEL, beside the hits. */
  readonly reads: readonly ("points" | "votes" | "profiles")[];
  competence(query: Query, learnt: Learnt): (member: number) => number;
  /** Gives the selected members a weight above 0. */
  select(weights: Float32Array, competence: Float32Array, query: Query): void;
}

type Select = Method["select"];

function highestOf(competence: Float32Array): number {
  return competence.reduce((a, b) => Math.max(a, b));
}

function those(passes: (competence: number, query: Query, highest: number) => boolean): Select {
  return (weights, competence, query) => {
    const highest = highestOf(competence);
    for (let member = 0; member < weights.length; member++)
      weights[member] = Number(passes(competence[member], query, highest));
  };
}

const byCompetence: Select = (weights, competence) => weights.set(competence);

const theBest: Select = (weights, competence) => {
  weights[competence.indexOf(highestOf(competence))] = 1;
};

const localAccuracy = (query: Query) => (member: number) =>
  query.hitsIn(query.region, member) / query.region.length;
const hitRun = (query: Query) => (member: number) => query.run(member);
const asLearnt = (query: Query, learnt: Learnt) => (member: number) => learnt(query, member);

function classAccuracy(query: Query): (member: number) => number {
  const ofClass = new Map<number, Int32Array>();
  return (member) => {
    const vote = query.votes[member];
    const rows = ofClass.get(vote) ?? query.region.filter((row) => query.dsel.labels[row] === vote);
    ofClass.set(vote, rows);
    return query.hitsIn(rows, member) / Math.max(1, rows.length);
  };
}

/** Accuracy on the neighbours where over 70 % of the pool votes as it does on the query. */
function behaviourAccuracy(query: Query): (member: number) => number {
  const { region, votes, dsel, size } = query;
  const agreement = (row: number) =>
    votes.reduce((count, vote, member) => count + Number(vote === dsel.votes[row * size + member]), 0);
  const similar = region.filter((row) => 10 * agreement(row) > 7 * size);
  const rows = similar.length > 0 ? similar : region;
  return (member) => query.hitsIn(rows, member) / rows.length;
}

/** Of the more accurate half, the 30 % of the pool that share the fewest errors with other members. */
const accurateAndDiverse: Select = (weights, competence, query) => {
  const { size, region } = query;
  const members = sequence(size);
  const misses = region.map((row) => size - sum(members.map((member) => query.hit(row, member))));
  const doubleFaults = members.map((member) =>
    sum(region.map((row, at) => (1 - query.hit(row, member)) * (misses[at] - 1))),
  );
  const accurate = [...members]
    .sort((a, b) => competence[b] - competence[a] || b - a)
    .slice(0, Math.max(1, size >> 1));
  const diverse = accurate.reverse().sort((a, b) => doubleFaults[a] - doubleFaults[b]);
  for (const member of diverse.slice(0, Math.ceil((3 * size) / 10))) weights[member] = 1;
};

const betterThanChance = those(
  (accuracy, { region, classCount }) => Math.round(accuracy * region.length) * classCount > region.length,
);

export const METHODS = {
  "knora-e": { reads: ["points"], competence: hitRun, select: those((run, _, longest) => run === longest) },
  "knora-u": {
    reads: ["points"],
    competence: (query) => (member) => query.hitsIn(query.region, member),
    select: byCompetence,
  },
  knop: {
    reads: ["profiles"],
    competence: (query) => (member) => query.hitsIn(query.alike, member),
    select: byCompetence,
  },
  "des-p": { reads: ["points"], competence: localAccuracy, select: betterThanChance },
  "des-knn": { reads: ["points"], competence: localAccuracy, select: accurateAndDiverse },
  "meta-des": {
    reads: ["points", "profiles"],
    competence: asLearnt,
    select: those((chance) => chance > 0.5),
  },
  ola: { reads: ["points"], competence: localAccuracy, select: theBest },
  lca: { reads: ["points"], competence: classAccuracy, select: theBest },
  mcb: { reads: ["points", "votes"], competence: behaviourAccuracy, select: theBest },
  rank: { reads: ["points"], competence: hitRun, select: theBest },
  "single-best": { reads: [], competence: asLearnt, select: theBest },
  majority: { reads: [], competence: asLearnt, select: those(() => true) },
} satisfies Record<string, Method>;

/** The name of a method, as the option `method` of `DynamicSelection` takes it. */
export type SelectionMethod = keyof typeof METHODS;
