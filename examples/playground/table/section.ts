// Takes a file, and trains on it with a progress bar and a way to cancel.

import { previewCsv, readCsv } from "hyperboxes/csv";
import { byId, showStatus, tableOf } from "../dom";
import { count } from "../format";
import { exampleFile } from "./example";
import { showResults } from "./results";
import { type ModelName, trainAndScore } from "./train";

const PREVIEW_ROWS = 4;

const target = byId<HTMLSelectElement>("target");
const progress = byId<HTMLProgressElement>("progress");

let controller: AbortController | undefined;

function setBusy(isBusy: boolean): void {
  byId<HTMLButtonElement>("train").disabled = isBusy;
  byId<HTMLButtonElement>("cancel").disabled = !isBusy;
  progress.hidden = !isBusy;
  progress.value = 0;
}

async function train(file: File): Promise<void> {
  controller = new AbortController();
  const { signal } = controller;
  const name = byId<HTMLSelectElement>("model").value as ModelName;
  const onProgress = (share: number) => {
    progress.value = share;
  };
  byId("results").hidden = true;
  showStatus("table-status", "Training…");
  setBusy(true);
  try {
    const table = await readCsv(file, { target: target.value, signal });
    showResults(await trainAndScore(table, name, { signal, onProgress }), file.name);
  } catch (error) {
    if (!signal.aborted) showStatus("table-status", error);
  } finally {
    setBusy(false);
  }
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  controller?.abort();
  byId("training").hidden = byId("results").hidden = true;
  try {
    const { names, rows, hasHeader } = await previewCsv(file, { rows: PREVIEW_ROWS });
    byId("preview").replaceChildren(tableOf(names, rows));
    target.replaceChildren(...names.map((name, at) => new Option(name, hasHeader ? name : String(at + 1))));
    target.selectedIndex = names.length - 1;
    byId("train").onclick = () => train(file);
    byId("training").hidden = false;
    showStatus("table-status", `${file.name} has ${count(names.length)} columns.`);
  } catch (error) {
    showStatus("table-status", error);
  }
}

export function startTable(): void {
  const [drop, picker] = [byId("drop"), byId<HTMLInputElement>("file")];
  byId("choose").onclick = () => picker.click();
  byId("example").onclick = () => open(exampleFile());
  byId("cancel").onclick = () => {
    controller?.abort();
    showStatus("table-status", "Cancelled.");
  };
  picker.onchange = () => {
    open(picker.files?.[0]);
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = "";
  };
  drop.ondragover =
    drop.ondragleave =
    drop.ondrop =
      (event) => {
        event.preventDefault();
        drop.classList.toggle("over", event.type === "dragover");
        if (event.type === "drop") open(event.dataTransfer?.files[0]);
      };
}
