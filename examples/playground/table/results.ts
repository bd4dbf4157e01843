// What a training run found, and the model to download.

import { byId, element, showFigures, showStatus, tableOf } from "../dom";
import { count, counted, duration, fixed, partsKept, percent, rounded } from "../format";
import { showBars } from "./bars";
import { MODELS } from "./settings";
import type { Trained } from "./worker/main";
import type { Scores } from "./worker/training";

const LINK_LIFE_MS = 60_000;
const MOST_CLASSES = 100;
const MOST_IMPORTANCES = 10;

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

function modelFileName(dataName: string, target: string): string {
  const stem = dataName.replace(/(\.[^.]*)?(\.gz)?$/i, "");
  return `${stem}-${target.replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-")}.hbx`;
}

function leakWarning([first, ...others]: Trained["leaks"]): string {
  if (first === undefined) return "";
  const more =
    others.length > 0
      ? `, as ${others.length > 1 ? "do" : "does"} ${counted(others.length, "other column")}`
      : "";
  return `The column “${first}” alone tells the answer in every row${more}. If it is known only after the outcome, leave it out.`;
}

function showClassScores({ classScores }: Scores): void {
  const rows = classScores
    .toSorted((a, b) => b.support - a.support)
    .slice(0, MOST_CLASSES)
    .map(({ label, precision, recall, support }) => [
      `${label}`,
      percent(precision),
      percent(recall),
      count(support),
    ]);
  const title = rows.length < classScores.length ? `The ${rows.length} largest classes` : "Class";
  byId("class-scores").replaceChildren(tableOf([title, "Precision", "Recall", "Rows"], rows));
}

export function showResults(
  { name, target, rows, scores, fitMs, boxCount, parts, file, leaks }: Trained,
  dataName: string,
): void {
  byId("results-title").textContent = `Predicting “${target}” with ${MODELS[name].title}`;
  byId("results-summary").textContent =
    `The scores are those of a trial model on ${counted(scores.testRows, "row")} that it had not seen. ` +
    `The model to download then learnt from all ${count(rows)}. ${parts ? partsKept(parts) : ""}`;
  showStatus("results-warning", leakWarning(leaks));
  showFigures("table-figures", {
    Accuracy: percent(scores.accuracy),
    "Weighted F1": percent(scores.weightedF1),
    "ROC AUC": scores.rocAuc?.toFixed(3) ?? "–",
    Training: duration(fitMs),
    Boxes: count(boxCount),
    "Model file": `${rounded(file.size / 1000)} kB`,
  });
  showClassScores(scores);
  showBars(
    "importances",
    scores.importances.slice(0, MOST_IMPORTANCES).map(({ name, importance }) => [`${name}`, importance]),
    (importance) => fixed(importance, 3),
  );
  const fileName = modelFileName(dataName, target);
  byId("download").textContent = `Download ${fileName}`;
  byId("download").onclick = () => download(file, fileName);
  byId("results").hidden = false;
}
