import { sequence, sum } from "../../core/arrays";
import { MAX_ESTIMATORS } from "../../core/limits";
import { log } from "../../core/math";
import { checkOptions, integerIn } from "../../core/options";
import type { Label } from "../../data/labels";
import type { Table } from "../../data/table";
import type { BoxScorer } from "../../fitted/box-scorer";
import type { Fitted } from "../../fitted/scorer";
import type { Boxes, Kernel } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import { selectBoxes } from "../../kernel/contract/select-boxes";
import { noveltyShareOf } from "../novelty/novelty";
import { labelValidator } from "./contributions";
import type { ClassEvidence, Explanation, MemberBox } from "./explanation";
import { explanationText } from "./explanation-text";
import { featureEffects } from "./feature-effects";
import { attributeMembers, scoresLogits } from "./member-contributions";
import { compareBox, farthest, gapsTo, type Subject, subjectOf } from "./near-box";

/** The options of `explain`. */
export interface ExplainOptions {
  /** The most boxes to list for the answer. Default 3. */
  readonly maxBoxes?: number;
  /** The class to explain. By default it is the one that `predict` answers. */
  readonly label?: Label;
}

/** The number of boxes to list, and the number of the class that was chosen, if one was. */
export function readExplainOptions({ classes }: Fitted, options: ExplainOptions) {
  const { maxBoxes = 3, label } = checkOptions<ExplainOptions>("explain", options, {
    maxBoxes: integerIn(0, MAX_ESTIMATORS),
    label: labelValidator(classes),
  });
  return { maxBoxes, chosen: label === undefined ? undefined : classes.indexOf(label) };
}

/** A member that has boxes, and the one that it answers with. */
interface Voter {
  readonly member: number;
  readonly boxes: Boxes;
  readonly winner: number;
  readonly gaps: number[];
}

/** What each member adds to each class's score, and the bias that it is added to. */
function evidenceOf(kernel: Kernel, { fitted: { scorer }, prepared }: Subject) {
  const weighted = scorer.members.map(({ features }, member) => {
    const own = scorer.scoresOf(kernel, member, pickSamples(prepared, Int32Array.of(0), features));
    return Array.from(own, (score) => score * scorer.weights[member]);
  });
  const { unit, biases } = scorer.explainedTerms(sum(weighted.flat()));
  return { shares: weighted.map((own) => own.map((score) => unit * score)), biases };
}

function votersOf(kernel: Kernel, subject: Subject): Voter[] {
  const { members, voters } = subject.fitted.scorer;
  const winners = kernel.listWinners(voters, subject.prepared);
  const winnerOf = new Map(voters.members.map((boxes, at) => [boxes, winners[at]]));
  return members.flatMap((boxes, member) => {
    const winner = winnerOf.get(boxes);
    return winner === undefined ? [] : { member, boxes, winner, gaps: gapsTo(subject, boxes, winner) };
  });
}

function nearestOfClass(kernel: Kernel, subject: Subject, voter: Voter, label: number): MemberBox {
  let { boxes, winner } = voter;
  if (boxes.labels[winner] !== label) {
    const ofClass = sequence(boxes.labels.length).filter((box) => voter.boxes.labels[box] === label);
    boxes = selectBoxes(boxes, ofClass);
    [winner] = kernel.listWinners({ ...subject.fitted.scorer.voters, members: [boxes] }, subject.prepared);
  }
  const owner = { member: voter.member, label: subject.fitted.classes[label], count: boxes.counts[winner] };
  return { ...owner, ...compareBox(subject, boxes, winner) };
}

/**
 * The members with a box of class `label`, by how far they put it ahead of `other`. A box of many rows
 * tells a reader more than a box of one, so the lead counts 1 + ln(rows) times.
 */
function supporters(voters: readonly Voter[], shares: number[][], label: number, other = -1): Voter[] {
  const merit = ({ member, boxes, winner }: Voter) => {
    const rows = boxes.labels[winner] === label ? Math.max(1, boxes.counts[winner]) : 1;
    return (shares[member][label] - (shares[member][other] ?? 0)) * (1 + log(rows));
  };
  return voters.filter(({ boxes }) => boxes.labels.includes(label)).sort((a, b) => merit(b) - merit(a));
}

/** Each column's gap to the nearest box, averaged over the members that read the column. */
function meanGaps(voters: readonly Voter[]): [column: number, gap: number][] {
  const byColumn = new Map<number, number[]>();
  for (const { boxes, gaps } of voters) {
    for (const [axis, column] of boxes.features.entries()) {
      const own = byColumn.get(column) ?? [];
      own.push(gaps[axis]);
      byColumn.set(column, own);
    }
  }
  return Array.from(byColumn, ([column, gaps]) => [column, sum(gaps) / gaps.length]);
}

/** The most probable class other than `label`, if there is one. */
export function rivalOf(probabilities: ArrayLike<number>, label: number): number | undefined {
  const others = sequence(probabilities.length).filter((other) => other !== label);
  return others.sort((a, b) => probabilities[b] - probabilities[a] || a - b).at(0);
}

/** The members' nearest boxes that speak most for class `label`, and the one that speaks most for its rival. */
export function memberBoxes(
  kernel: Kernel,
  subject: Subject,
  label: number,
  rival: number | undefined,
  count: number,
  { voters, shares } = { voters: votersOf(kernel, subject), shares: evidenceOf(kernel, subject).shares },
): Pick<Explanation, "boxes" | "rivalBox"> {
  const boxesFor = (own: number, other: number | undefined, most: number) =>
    supporters(voters, shares, own, other)
      .slice(0, most)
      .map((voter) => nearestOfClass(kernel, subject, voter, own));
  return {
    boxes: boxesFor(label, rival, count),
    rivalBox: rival === undefined ? null : (boxesFor(rival, label, 1)[0] ?? null),
  };
}

export function explainRow(
  kernel: Kernel,
  fitted: Fitted<BoxScorer>,
  table: Table,
  options: ExplainOptions,
): Explanation {
  const { maxBoxes, chosen } = readExplainOptions(fitted, options);
  const { scorer, classes } = fitted;
  const subject = subjectOf(fitted, table);
  const probabilities = scorer.probabilities(kernel, subject.prepared);
  const label = chosen ?? scorer.classify(kernel, subject.prepared)[0];
  const rival = rivalOf(probabilities, label);
  const { shares, biases } = evidenceOf(kernel, subject);
  const voters = votersOf(kernel, subject);
  const facts = {
    label: classes[label],
    rival: rival === undefined ? null : classes[rival],
    classes: classes.map((own, at): ClassEvidence => {
      const score = biases[at] + sum(shares.map((member) => member[at]));
      return { label: own, probability: probabilities[at], score, bias: biases[at] };
    }),
    members: shares.map((own, member) => ({ member, shares: own })),
    ...memberBoxes(kernel, subject, label, rival, maxBoxes, { voters, shares }),
    features: featureEffects(
      fitted,
      table,
      attributeMembers(kernel, fitted, label),
      scoresLogits(scorer) ? probabilities[label] : null,
    ),
    novelty: farthest(fitted, meanGaps(voters)),
    noveltyShare: noveltyShareOf(kernel, fitted, table),
  };
  return { ...facts, text: explanationText(facts) };
}
