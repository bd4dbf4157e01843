// Runs both backends in turn and draws their times.

import type { Backend } from "hyperboxes";
import { byId, element, onPress, setAvailable, showStatus, styled } from "../dom";
import { BACKEND_NAMES, duration, rounded } from "../format";
import { Remote } from "../remote";
import type { Lap, RaceFunctions } from "./worker";

function runLap(backend: Backend): Promise<Lap> {
  showStatus("race-status", `Timing ${BACKEND_NAMES[backend]}…`);
  const worker = new Remote<RaceFunctions>(
    () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  );
  return worker.call("lapOf", backend).finally(() => worker.stop());
}

function chart(title: string, figure: "fitMs" | "rowMs", wasm: Lap, js: Lap): HTMLElement {
  const lanes = [wasm, js].map(({ backend, [figure]: ms }) => {
    const bar = styled("div", `bar ${backend}`);
    bar.style.width = `${(100 * ms) / Math.max(wasm[figure], js[figure])}%`;
    return styled("div", "lane", element("span", BACKEND_NAMES[backend]), element("span", duration(ms)), bar);
  });
  const ratio = element("strong", `${rounded(js[figure] / wasm[figure])}× as fast`);
  return element("div", element("h3", title, ratio), ...lanes);
}

export function startRace(): void {
  const lanes = byId("lanes");
  onPress("start", async () => {
    setAvailable("start", false);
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
    setAvailable("start", true);
  });
}
