// Pools whose members are not this library's: objects that are called, or answers that are handed in.

import { HyperboxesError, plural, RowError, show } from "../../../core/errors";
import { anyList, isList, type Validators } from "../../../core/options";
import { isLabel, type Label } from "../../../data/labels";
import type { PoolMember } from "../../../fitted/load-options";
import type { PoolOutput } from "../../../kernel/contract/prediction";
import { pointsOf } from "../../../kernel/contract/samples";
import type { Pool, Question } from "./pool";

/** The answers of a `"precomputed"` pool for the rows of one call. */
export interface PoolAnswers {
  /** Row by row, one label for each member. */
  readonly predictions?: ArrayLike<ArrayLike<Label>>;
  /** For KNOP and META-DES: row by row and member by member, in the order of the model's classes. */
  readonly probabilities?: ArrayLike<ArrayLike<ArrayLike<number>>>;
}

export const answerValidators: Validators<PoolAnswers> = { predictions: anyList, probabilities: anyList };

function lengthProblem(value: unknown, length: number, item: string): string {
  const hint = value instanceof Promise ? '. For an asynchronous pool, use pool: "precomputed"' : "";
  const found = isList(value) ? plural(value.length, "item") : show(value);
  return `found ${found}; expected ${plural(length, item)}${hint}`;
}

function listOfLength(value: unknown, length: number, subject: string, item: string): ArrayLike<unknown> {
  if (isList(value) && value.length === length) return value;
  throw new HyperboxesError(`${subject}: ${lengthProblem(value, length, item)}`);
}

function sharesError(row: number, member: number, problem: string): RowError {
  return new RowError(
    row,
    (number) => `The probabilities of pool member ${member} for row ${number(row)}${problem}`,
  );
}

/** Collects and checks the members' answers for one block of rows. */
class AnswerCollector {
  private readonly votes: Int32Array;
  private readonly shares: Float32Array | null;
  private readonly numbers: Map<unknown, number>;

  constructor(
    private readonly question: Question,
    private readonly size: number,
  ) {
    const { points, classes, wantsProfiles } = question;
    this.votes = new Int32Array(points.rows * size);
    this.shares = wantsProfiles ? new Float32Array(points.rows * size * classes.length) : null;
    this.numbers = new Map(classes.map((label, number) => [label, number]));
  }

  vote(row: number, member: number, label: unknown): void {
    const { classes } = this.question;
    // Most problems have two classes, and a comparison is several times as fast as a lookup.
    const number =
      label === classes[0] ? 0 : label === classes[1] && label !== undefined ? 1 : this.numbers.get(label);
    this.votes[row * this.size + member] = number ?? this.abstain(row, member, label);
  }

  share(
    row: number,
    member: number,
    shares: unknown,
    ownClasses: ArrayLike<Label> = this.question.classes,
  ): void {
    const { points, classes, source } = this.question;
    const sharesRow = source.start + row;
    if (!isList(shares) || shares.length !== ownClasses.length)
      throw sharesError(sharesRow, member, `: ${lengthProblem(shares, ownClasses.length, "number")}`);
    for (let at = 0; at < shares.length && this.shares; at++) {
      const share = shares[at];
      if (typeof share !== "number" || !(share >= 0 && share <= 1 + 1e-6)) {
        throw sharesError(sharesRow, member, ` hold ${show(share)}; expected numbers from 0 to 1`);
      }
      const number = this.numbers.get(ownClasses[at]);
      if (number !== undefined) this.shares[(member * classes.length + number) * points.rows + row] = share;
    }
  }

  output(): PoolOutput {
    return { votes: this.votes, profiles: this.shares && pointsOf(this.shares, this.question.points.rows) };
  }

  private abstain(row: number, member: number, label: unknown): number {
    const { classes, source, onUnknown } = this.question;
    if (!isLabel(label) || typeof label !== typeof classes[0]) {
      throw new RowError(
        source.start + row,
        (number) =>
          `Pool member ${member} answered ${show(label)} for row ${number(source.start + row)}; expected a ${typeof classes[0]}, like y`,
      );
    }
    onUnknown?.(label);
    return -1;
  }
}

export class ObjectPool implements Pool {
  readonly callValidators = {};
  readonly workerShare = 0;
  readonly size: number;
  readonly classes: readonly Label[];

  constructor(private readonly members: readonly PoolMember[]) {
    this.size = members.length;
    this.classes = [
      ...new Set(members.flatMap(({ classes }) => (isList(classes) ? Array.from(classes) : []))),
    ];
  }

  ask(question: Question): PoolOutput {
    const { table, start, end } = question.source;
    const X = table.slice(start, end) as never;
    const answers = new AnswerCollector(question, this.size);
    for (const [index, member] of this.members.entries()) {
      const labels = listOfLength(member.predict(X), end - start, `predict of pool member ${index}`, "label");
      for (let row = 0; row < labels.length; row++) answers.vote(row, index, labels[row]);
      if (!question.wantsProfiles) continue;
      if (!member.predictProba)
        throw new HyperboxesError(`Pool member ${index} has no predictProba, which this method needs`);
      const shares = listOfLength(
        member.predictProba(X),
        end - start,
        `predictProba of pool member ${index}`,
        "row",
      );
      for (let row = 0; row < shares.length; row++) answers.share(row, index, shares[row], member.classes);
    }
    return answers.output();
  }

  store() {
    return { kind: "outside", size: this.size };
  }
}

export class PrecomputedPool implements Pool {
  readonly callValidators = answerValidators;
  readonly workerShare = 0;
  readonly classes = [];

  constructor(readonly size: number) {}

  ask(question: Question): PoolOutput {
    const { table, start, end, given } = question.source;
    const { predictions, probabilities } = given as PoolAnswers;
    const answers = new AnswerCollector(question, this.size);
    const labelRows = listOfLength(predictions, table.rows, "Option predictions", "row");
    const shareRows = question.wantsProfiles
      ? listOfLength(probabilities, table.rows, "Option probabilities", "row")
      : null;
    for (let row = start; row < end; row++) {
      const labels = listOfLength(labelRows[row], this.size, `predictions row ${row}`, "label");
      const shares = shareRows && listOfLength(shareRows[row], this.size, `probabilities row ${row}`, "list");
      for (let member = 0; member < this.size; member++) {
        answers.vote(row - start, member, labels[member]);
        if (shares) answers.share(row - start, member, shares[member]);
      }
    }
    return answers.output();
  }

  store() {
    return { kind: "precomputed", size: this.size };
  }
}
