import { sum } from "../../core/arrays";
import { plural } from "../../core/errors";
import { labelText, percent } from "../../core/wording";
import type { Label } from "../../data/labels";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { rivalOf } from "../../inspect/explain/explain";
import { answerLine, noveltyLine, positionText, section } from "../../inspect/explain/explanation-text";
import {
  beyondRanges,
  compareBox,
  type NearBox,
  type Novelty,
  subjectOf,
} from "../../inspect/explain/near-box";
import { noveltyShareOf } from "../../inspect/novelty/novelty";
import type { Kernel } from "../../kernel/contract/prediction";
import { gapOutside } from "../../kernel/js/distance";
import { withCoverBoxes } from "./contributions";
import type { Selection } from "./estimator";
import type { CoverSelector } from "./fitted/cover-selector";
import { pointsIn } from "./fitted/space";

/** A member of the pool that `FhDes` selected for a row. */
export interface SelectedMember {
  /** The member's number, from 0. */
  readonly member: number;
  /** Null if it abstains. */
  readonly vote: Label | null;
  /** How far it is trusted near this row. Higher is better. */
  readonly competence: number;
  /** What it adds to the probability of its vote. */
  readonly share: number;
  /** Its nearest box. Null if it has none. */
  readonly box: NearBox | null;
}

/** Why an `FhDes` gave a row its answer. */
export interface SelectionExplanation {
  /** The answer. */
  readonly label: Label;
  /** The most probable other class. Null if there is none. */
  readonly rival: Label | null;
  /** Each class with its probability, in the order of `model.classes`. */
  readonly classes: { readonly label: Label; readonly probability: number }[];
  /** How many members the pool has. */
  readonly poolSize: number;
  /** What the boxes hold. A member is competent far from its errors, or near its hits. */
  readonly covers: "errors" | "hits";
  /** The selected members, the most competent first. */
  readonly members: SelectedMember[];
  /** How far the row lies beyond the columns' training ranges. The boxes hold too few rows to say more. */
  readonly novelty: Novelty;
  /** What `model.novelty` gives for the row. Null for a model from a file of format 1. */
  readonly noveltyShare: number | null;
  /** All this in a few lines. */
  readonly text: string;
}

/** The kernels give a member's memberships, but not the box that they come from. −1 if it has none. */
function nearestCoverBox(
  { cover }: CoverSelector,
  member: number,
  point: Float32Array,
  isSmooth: boolean,
): number {
  let [nearest, least] = [-1, Infinity];
  for (let box = cover.starts[member]; box < cover.starts[member + 1]; box++) {
    let total = 0;
    for (let axis = 0, cell = box * cover.axes; axis < cover.axes; axis++, cell++) {
      const gap = gapOutside(cover.lower[cell], cover.upper[cell], point[axis]);
      total = isSmooth ? total + gap * gap : Math.max(total, gap);
    }
    if (total < least) [nearest, least] = [box, total];
  }
  return nearest;
}

const MOST_MEMBERS = 3;

function selectionText(facts: Omit<SelectionExplanation, "text">): string {
  const memberLines = ({ member, vote, share, box }: SelectedMember) => [
    `  member ${member} votes ${labelText(vote)} with ${percent(share)} of the weight`,
    ...(box
      ? [`    nearest box of its ${facts.covers}: ${box.rule}`, `    ${positionText(box)}`]
      : [`    it has no box of ${facts.covers}`]),
  ];
  return [
    answerLine(facts),
    ...section(
      `Selected ${facts.members.length} of ${plural(facts.poolSize, "member")}, the most competent first:`,
      facts.members.slice(0, MOST_MEMBERS).flatMap(memberLines),
    ),
    noveltyLine(facts),
  ].join("\n");
}

export function explainSelection(
  kernel: Kernel,
  fitted: Fitted<CoverSelector>,
  table: Table,
  { label, votes, competence, selected, weights }: Selection,
): SelectionExplanation {
  const { scorer, classes } = fitted;
  const { space, pool } = scorer.setting;
  const { rule } = scorer;
  const subject = subjectOf(withCoverBoxes(fitted), table);
  const [boxes] = subject.fitted.scorer.members;
  const point = pointsIn(space, subject.encoded).lower;
  const total = sum(weights.filter((_, member) => votes[member] !== null));
  const members = [...selected.keys()]
    .filter((member) => selected[member])
    .sort((a, b) => competence[b] - competence[a])
    .map((member) => {
      const nearest = nearestCoverBox(scorer, member, point, rule.isSmooth);
      const box = nearest < 0 ? null : compareBox(subject, boxes, nearest);
      const share = votes[member] === null ? 0 : weights[member] / total;
      return { member, vote: votes[member], competence: competence[member], share, box };
    });
  const probabilities = classes.map((own) =>
    total > 0 ? sum(members.map(({ vote, share }) => (vote === own ? share : 0))) : 1 / classes.length,
  );
  const rival = rivalOf(probabilities, classes.indexOf(label));
  const facts = {
    label,
    rival: rival === undefined ? null : classes[rival],
    classes: classes.map((own, at) => ({ label: own, probability: probabilities[at] })),
    poolSize: pool.size,
    covers: rule.coversHits ? ("hits" as const) : ("errors" as const),
    members,
    novelty: beyondRanges(subject),
    noveltyShare: noveltyShareOf(kernel, fitted, table),
  };
  return { ...facts, text: selectionText(facts) };
}
