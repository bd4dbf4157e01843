import { pick, sequence } from "../arrays";
import { Random } from "../random";
import { finish } from "../steps";
import { type Examination, viewOf } from "./examination";
import { sumVerdicts, type Verdicts } from "./jury";

const MOST_ROWS = 2000;

function brierScore({ ensemble }: Examination, verdicts: readonly Verdicts[], labels: Int32Array): number {
  const { classCount, weights } = ensemble;
  const { sums } = finish(sumVerdicts(verdicts, weights, labels.length, classCount));
  const probabilities = ensemble.probabilitiesOf(sums);
  let total = 0;
  for (let row = 0, cell = 0; row < labels.length; row++) {
    for (let label = 0; label < classCount; label++) {
      const error = probabilities[cell++] - Number(label === labels[row]);
      total += error * error;
    }
  }
  return total / labels.length;
}

/** For each column, how much the Brier score rises when its cells are shuffled among the rows. */
export function importancesOf(exam: Examination, columnCount: number): Float64Array {
  const { kernel, ensemble, samples } = exam;
  const random = new Random(0);
  const rows = random.shuffle(sequence(samples.rows)).slice(0, MOST_ROWS);
  const donors = random.shuffle(rows.slice());
  const labels = pick(exam.labels, rows);
  const views = ensemble.members.map((_, member) => viewOf(exam, member, rows));
  const verdicts = views.map(({ places, samples }, member) => ({
    places,
    scores: new Uint8ClampedArray(ensemble.scoresOf(kernel, member, samples)),
  }));
  const baseline = brierScore(exam, verdicts, labels);
  const used = ensemble.readColumns;

  const withShuffled = (column: number, member: number): Verdicts => {
    const axis = ensemble.members[member].features.indexOf(column);
    if (axis < 0) return verdicts[member];
    const { places, samples: seen } = views[member];
    const values = seen.lower.slice();
    for (let at = 0; at < places.length; at++) {
      values[axis * places.length + at] = samples.lower[column * samples.rows + donors[places[at]]];
    }
    return {
      places,
      scores: new Uint8ClampedArray(
        ensemble.scoresOf(kernel, member, { rows: places.length, lower: values, upper: values }),
      ),
    };
  };
  return new Float64Array(columnCount).map((_, column) =>
    used.has(column)
      ? brierScore(
          exam,
          views.map((_, member) => withShuffled(column, member)),
          labels,
        ) - baseline
      : 0,
  );
}
