// The child process that measures one set of one part at a time.

import { PARTS } from "./catalog";
import type { Answer, Job } from "./workers";

process.on("message", ({ folder, part, name }: Job) => {
  const start = process.cpuUsage();
  const result = PARTS[part].measure(folder, name);
  const { user, system } = process.cpuUsage(start);
  process.send?.({ result, cpuSeconds: (user + system) / 1e6 } satisfies Answer);
});
