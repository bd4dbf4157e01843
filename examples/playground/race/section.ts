// Runs both backends in turn and draws their times.

import type { Backend } from "hyperboxes";
import { byId, element, showStatus } from "../dom";
import { BACKEND_NAMES, duration, rounded } from "../format";
import type { Lap } from "./worker";

function runLap(backend: Backend): Promise<Lap> {
  showStatus("race-status", `Timing ${BACKEND_NAMES[backend]}…`);
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return new Promise<Lap>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message ?? "The benchmark's worker did not start."));
    worker.postMessage(backend);
  }).finally(() => worker.terminate());
}

function chart(title: string, figure: "fitMs" | "rowMs", wasm: Lap, js: Lap): HTMLElement {
  const lanes = [wasm, js].map(({ backend, [figure]: ms }) => {
    const bar = Object.assign(element("div"), { className: `bar ${backend}` });
    bar.style.width = `${(100 * ms) / Math.max(wasm[figure], js[figure])}%`;
    const lane = element("div", element("span", BACKEND_NAMES[backend]), element("span", duration(ms)), bar);
    return Object.assign(lane, { className: "lane" });
  });
  const ratio = element("strong", `${rounded(js[figure] / wasm[figure])}× as fast`);
  return element("div", element("h3", title, ratio), ...lanes);
}

export function startRace(): void {
  const [button, lanes] = [byId<HTMLButtonElement>("start"), byId("lanes")];
  button.onclick = async () => {
    button.disabled = true;
    try {
      const [wasm, js] = [await runLap("wasm"), await runLap("js")];
      if (wasm.labels !== js.labels) throw new Error("The backends gave different labels.");
      lanes.replaceChildren(
        chart("Training", "fitMs", wasm, js),
        chart("Predicting, per row", "rowMs", wasm, js),
      );
      lanes.hidden = false;
      showStatus("race-status", "Both backends gave the same labels.");
    } catch (error) {
      showStatus("race-status", error);
    }
    button.disabled = false;
  };
}
