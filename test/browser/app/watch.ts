export const fetchData = async () => (await fetch("/data.json")).json();
export const fetchBytes = async (path) => (await fetch(path)).arrayBuffer();

const busyWorkers = new Set();

globalThis.Worker = class extends Worker {
  constructor(url, options) {
    super(url, options);
    this.addEventListener("message", ({ data }) => data.kind === "done" && busyWorkers.add(this));
  }
};

/** The call's result, how many workers finished a job for it, and whether timers ran meanwhile. */
export async function watch(call) {
  busyWorkers.clear();
  let hasYielded = false;
  setTimeout(() => {
    hasYielded = true;
  });
  const result = await call();
  return { result, workers: busyWorkers.size, hasYielded };
}
