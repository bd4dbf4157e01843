import { rowShares } from "../../../core/arrays";
import type { Label } from "../../../data/labels";
import { demand } from "../../../file/checks";
import type { Ensemble } from "../../../fitted/box-scorer";
import { type ModelFile, openFile, readFitted } from "../../../fitted/model-file";
import type { Fitted, Scorer, Source } from "../../../fitted/scorer";
import type { Kernel, Perceptrons, PoolOutput, Samples, Voters } from "../../../kernel/contract/prediction";
import { pointsOf } from "../../../kernel/contract/samples";
import { readPlainVote } from "../../voting/fitted/plain-vote";
import { readWeightedVote } from "../../weighted/fitted/format";

export interface Question {
  readonly kernel: Kernel;
  readonly source: Source;
  readonly points: Samples;
  /** Votes and profiles are numbered by these. */
  readonly classes: readonly Label[];
  readonly wantsProfiles: boolean;
  /** Called with each vote that is not one of the classes. Such a vote is an abstention. */
  readonly onUnknown?: (label: Label) => void;
}

/** The classifiers among which a model selects. */
export interface Pool {
  readonly size: number;
  /** The labels that it is known to vote for. */
  readonly classes: readonly Label[];
  /** For the answers that a call may give beside the rows. */
  readonly callValidators: Scorer["callValidators"];
  /** The share of a prediction that workers can do: none, if the pool needs the rows as they were given. */
  readonly workerShare: number;
  ask(question: Question): PoolOutput;
  /** What a model file holds of it. */
  store(): object;
}

/** From a pool's own class numbers to those of the model, which has all its classes and perhaps more. */
function renumber(output: PoolOutput, pool: Pool, classes: readonly Label[]): PoolOutput {
  if (classes.length === pool.classes.length) return output;
  const numbers = pool.classes.map((label) => classes.indexOf(label));
  const votes = output.votes.map((vote) => numbers[vote]);
  if (!output.profiles) return { votes, profiles: null };
  const { rows, lower } = output.profiles;
  const values = new Float32Array(rows * pool.size * classes.length);
  for (let column = 0; column < pool.size * numbers.length; column++) {
    const target = Math.floor(column / numbers.length) * classes.length + numbers[column % numbers.length];
    values.set(lower.subarray(column * rows, (column + 1) * rows), target * rows);
  }
  return { votes, profiles: pointsOf(values, rows) };
}

export class PerceptronPool implements Pool {
  readonly callValidators = {};
  readonly workerShare = 1;
  readonly size: number;

  constructor(
    private readonly perceptrons: Perceptrons,
    readonly classes: readonly Label[],
  ) {
    this.size = perceptrons.members;
  }

  ask({ kernel, points, classes, wantsProfiles }: Question): PoolOutput {
    return renumber(kernel.selection.perceptronVotes(this.perceptrons, points, wantsProfiles), this, classes);
  }

  store() {
    const { members, folds, planes, rampStarts, ramps } = this.perceptrons;
    return { kind: "perceptrons", classes: this.classes, members, folds, planes, rampStarts, ramps };
  }
}

function readEnsemble(file: ModelFile): Ensemble {
  return file.scorer.kind === "plain vote" ? readPlainVote(file) : readWeightedVote(file);
}

/** The members of a fitted ensemble. A member's probabilities are its normalised class memberships. */
export class EnsemblePool implements Pool {
  readonly callValidators = {};
  readonly workerShare = 0;
  private readonly fitted: Fitted<Ensemble>;
  readonly size: number;
  readonly classes: readonly Label[];
  private readonly voters: Voters;
  private readonly singles: Voters[];

  /** `bytes` are the ensemble's own model file. */
  constructor(private readonly bytes: Uint8Array) {
    const fitted = readFitted(openFile(bytes), readEnsemble);
    demand(fitted.scorer.boxCount > 0, "pool");
    this.fitted = fitted;
    const { classCount } = fitted.scorer;
    const members = fitted.scorer.members.filter(({ labels }) => labels.length > 0);
    this.voters = { members, classCount };
    this.singles = members.map((boxes) => ({ members: [boxes], classCount }));
    this.size = members.length;
    this.classes = fitted.classes;
  }

  ask({ kernel, source, classes, wantsProfiles }: Question): PoolOutput {
    const { encoder, scorer } = this.fitted;
    const table = encoder.read(source.table.slice(source.start, source.end));
    const samples = scorer.prepare(encoder.encode(table));
    const winners = kernel.listWinners(this.voters, samples);
    const votes = new Int32Array(winners.length);
    for (const [member, { labels }] of this.voters.members.entries()) {
      for (let row = 0; row < samples.rows; row++)
        votes[row * this.size + member] = labels[winners[member * samples.rows + row]];
    }
    return renumber(
      { votes, profiles: wantsProfiles ? this.profilesOf(kernel, samples) : null },
      this,
      classes,
    );
  }

  store() {
    return { kind: "ensemble", file: this.bytes };
  }

  private profilesOf(kernel: Kernel, samples: Samples): Samples {
    const { rows } = samples;
    const { classCount } = this.voters;
    const values = new Float32Array(rows * this.size * classCount);
    for (const [member, single] of this.singles.entries()) {
      const shares = rowShares(kernel.sumMemberships(single, samples), classCount);
      for (let cell = 0; cell < shares.length; cell++) {
        values[(member * classCount + (cell % classCount)) * rows + Math.floor(cell / classCount)] =
          shares[cell];
      }
    }
    return pointsOf(values, rows);
  }
}
