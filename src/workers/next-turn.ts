/** Timers would do, but browsers delay them by 4 ms, and by a second in a hidden tab. */
export function nextTurn(): Promise<unknown> {
  if (typeof setImmediate === "function") return new Promise((resolve) => setImmediate(resolve));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).then(() => port1.close());
}
