const worker = new Worker(new URL("./own-worker.js", import.meta.url), { type: "module" });

globalThis.outcome = new Promise((resolve, reject) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = reject;
});
