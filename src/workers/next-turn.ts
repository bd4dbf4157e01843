type Scheduler = (resume: () => void) => void;

/** Best first: browsers delay timers by 4 ms, and by a second in a hidden tab. */
const schedulers: Scheduler[] = [
  (resume) => globalThis.setImmediate(resume),
  (resume) => {
    const { port1, port2 } = new globalThis.MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  },
  (resume) => setTimeout(resume),
];

/** Some hosts define these functions only to throw from them, so each is tried, and dropped if it fails. */
function schedule(resume: () => void): void {
  try {
    schedulers[0](resume);
  } catch (error) {
    if (schedulers.length === 1) throw error;
    schedulers.shift();
    schedule(resume);
  }
}

export function nextTurn(): Promise<void> {
  return new Promise(schedule);
}
