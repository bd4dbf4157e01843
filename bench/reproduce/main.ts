// npm run reproduce -- DIR [PART ...]: the experiments of "Random Hyperboxes" and of the FH-DES paper.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Argument, program } from "commander";
import { sum } from "../../src/core/arrays";
import { machine, rounded } from "../support/report";
import { PARTS } from "./catalog";
import { Output } from "./output";
import { type Answer, type Job, runJobs } from "./workers";

interface Options {
  readonly out: string;
  readonly sets?: string;
}

function jobsOf(folder: string, parts: readonly string[], only?: readonly string[]): Job[] {
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}; see docs/data.md`);
  const jobs = parts.flatMap((part) => PARTS[part].setNames(folder).map((name) => ({ folder, part, name })));
  const unknown = only?.find((name) => !jobs.some((job) => job.name === name));
  if (unknown !== undefined) throw new Error(`None of the chosen parts uses a set named "${unknown}"`);
  return jobs.filter(({ name }) => only?.includes(name) ?? true);
}

async function reproduce(folder: string, chosen: string[], { out, sets }: Options): Promise<void> {
  const jobs = jobsOf(
    folder,
    chosen.length > 0 ? [...new Set(chosen)] : Object.keys(PARTS),
    sets?.split(","),
  );
  const answers = new Map<Job, Answer>();
  const cpuSecondsOf = (done: Job[]) => rounded(sum(done.map((job) => answers.get(job)?.cpuSeconds ?? 0)));
  const workers = availableParallelism();
  await runJobs(jobs, workers, (job, answer) => {
    answers.set(job, answer);
    const siblings = jobs.filter(({ part }) => part === job.part);
    if (!siblings.every((sibling) => answers.has(sibling))) return;
    console.log(`\n## ${job.part} (${cpuSecondsOf(siblings)} s of CPU)\n`);
    const measured = siblings.map((sibling) => ({
      name: sibling.name,
      result: answers.get(sibling)?.result,
    }));
    PARTS[job.part].report(measured, new Output(out, job.part), folder);
  });
  console.log(
    `\n${rounded(process.uptime())} s, ${cpuSecondsOf(jobs)} s of CPU, ${workers} cores, ${machine()}`,
  );
  console.log(`The tables and figures are in ${out}`);
}

await program
  .name("npm run reproduce --")
  .argument("<DIR>", "the data sets, laid out as docs/data.md describes")
  .addArgument(new Argument("[PART...]", "the parts to run; by default all").choices(Object.keys(PARTS)))
  .option("--out <folder>", "where the tables and figures go", "build/reproduce")
  .option("--sets <names>", "only these data sets, separated by commas")
  .showHelpAfterError()
  .action(reproduce)
  .parseAsync()
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
