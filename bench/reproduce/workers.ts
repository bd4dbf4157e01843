import { fork } from "node:child_process";
import { once } from "node:events";

export interface Job {
  readonly folder: string;
  readonly part: string;
  readonly name: string;
}

export interface Answer {
  readonly result: unknown;
  readonly cpuSeconds: number;
}

/** Runs the jobs in up to `count` child processes, each taking the next job as soon as it is free. */
export async function runJobs(
  jobs: readonly Job[],
  count: number,
  onAnswer: (job: Job, answer: Answer) => void,
): Promise<void> {
  const waiting = [...jobs];
  // Unlike JSON, the advanced serialisation keeps NaN.
  const children = Array.from({ length: Math.min(count, jobs.length) }, () =>
    fork(new URL("./worker.ts", import.meta.url), { serialization: "advanced" }),
  );
  const work = children.map(async (child) => {
    const exit = once(child, "exit").then(() => []);
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      child.send(job);
      const [answer] = await Promise.race([once(child, "message"), exit]);
      if (!answer) throw new Error(`${job.part} failed on ${job.name}`);
      onAnswer(job, answer);
    }
  });
  try {
    await Promise.all(work);
  } finally {
    for (const child of children) child.kill();
  }
}
