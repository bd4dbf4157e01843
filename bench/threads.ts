// npm run bench -- threads DIR: two workers against one thread, on letter.
//
// Two cores seldom do twice the work of one, above all on a shared host. So two processes also make the
// synchronous call at the same time, which shows the most that two workers could gain in this run.

import { fork } from "node:child_process";
import { once } from "node:events";
import { problemOf } from "./peers/figures";
import { GROUPS } from "./peers/groups";
import { MODELS } from "./peers/ours";
import { resized } from "./peers/predictors";
import { findDataset, folderArgument } from "./support/dataset";
import { machine, printTable, rounded } from "./support/report";
import { median, timed, timesInTurns } from "./support/stopwatch";

const QUERY_ROWS = 200_000;
const ROUNDS = { fit: 7, predict: 5 };
/** The best times are those that other tenants of the host disturbed least. */
const SUMMARIES = { median, best: (times: number[]) => Math.min(...times) };

/** Only the matrix is kept, so that the garbage collector has no other copies of the table to walk. */
function readLetter() {
  const set = findDataset(folderArgument("threads"), "large/letter");
  const { flat, y } = problemOf({ train: set, test: set }, false).train;
  return { flat, y };
}

const { flat, y } = readLetter();
const queries = resized(flat, QUERY_ROWS);

const trials = GROUPS.speed.ours.flatMap((name) => {
  const model = MODELS[name]();
  return [
    {
      title: `${name}, fit`,
      rounds: ROUNDS.fit,
      alone: () => model.fit(flat, y),
      together: () => model.fitAsync(flat, y, { workers: 2 }),
    },
    {
      title: `${name}, predict`,
      rounds: ROUNDS.predict,
      alone: () => model.predict(queries),
      together: () => model.predictAsync(queries, { workers: 2 }),
    },
  ];
});

async function compare(): Promise<void> {
  const twins = [0, 1].map(() => fork(process.argv[1], process.argv.slice(2)));
  const rows: string[][] = [];
  for (const [at, { title, rounds, alone, together }] of trials.entries()) {
    const inTwins = () => Promise.all(twins.map((twin) => twin.send(at) && once(twin, "message")));
    await inTwins();
    const { ms: first } = await timed<unknown>(together);
    const times = await timesInTurns([alone, together, inTwins], rounds);
    for (const [name, summary] of Object.entries(SUMMARIES)) {
      const [one, two, twice] = times.map(summary);
      const gains = [one / two, (2 * one) / twice].map((gain) => `${gain.toFixed(2)}×`);
      rows.push([`${title}, ${name}`, ...[one, first, two].map(rounded), ...gains]);
    }
  }
  for (const twin of twins) twin.disconnect();
  console.log(machine());
  printTable(
    ["ms", "one thread", "two workers, first call", "later calls", "speed-up", "two processes"],
    rows,
  );
}

if (process.send) {
  process.on("message", (at: number) => {
    trials[at].alone();
    process.send?.(at);
  });
} else {
  await compare();
}
