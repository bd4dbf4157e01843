import { byId, element, showFigures, showStatus, tableOf } from "../dom";
import { count, duration, percent, rounded } from "../format";
import type { Trained } from "./train";

const LINK_LIFE_MS = 60_000;

function download(bytes: Uint8Array, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

export function showResults(trained: Trained, fileName: string): void {
  const { model, file, trainRows, testRows, notes } = trained;
  const ignored = model.columns
    .filter(({ kind }) => kind === "ignored")
    .map(({ name, reason }) => `${name} (${reason})`);
  const leftOut = ignored.length > 0 ? ` Columns left out: ${ignored.join(", ")}.` : "";
  const summary = `Trained on ${count(trainRows)} rows. The scores are for ${count(testRows)} of them, held out from a trial run.`;
  showStatus("table-status", summary + leftOut + notes.map((note) => ` ${note}.`).join(""));
  showFigures("table-figures", {
    Accuracy: percent(trained.accuracy),
    "Weighted F1": percent(trained.weightedF1),
    Training: duration(trained.fitMs),
    Boxes: count(model.boxCount),
    "Model file": `${rounded(file.length / 1000)} kB`,
  });
  const rows = trained.classScores.map(({ label, precision, recall, f1, support }) => [
    String(label),
    ...[precision, recall, f1].map(percent),
    count(support),
  ]);
  byId("class-scores").replaceChildren(tableOf(["Class", "Precision", "Recall", "F1", "Rows"], rows));
  byId("download").onclick = () => download(file, `${fileName.replace(/\.[^.]*$/, "")}.hbx`);
  byId("results").hidden = false;
}
