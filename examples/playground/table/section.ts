// Takes a file, and has the worker read it and train on it. What is shown always belongs to the present settings.

import { byId, element, onPress, setAvailable, showStatus } from "../dom";
import { type Report, Stopped } from "../remote";
import { chosenColumns, showColumns, showReadings, startColumns } from "./columns";
import { exampleFile } from "./example";
import { chosenFormat, resetFormat, revealFormatFor, startFormatFields } from "./format-fields";
import { showResults } from "./results";
import { showRowEditor } from "./row-editor";
import { MODELS, type ModelName } from "./settings";
import { tableWorker } from "./table-worker";

const model = byId<HTMLSelectElement>("model");
const progress = byId<HTMLProgressElement>("progress");

let file: File;
let hasPreview = false;
/** Settles when the worker holds the table, as the present settings read it. */
let reading: Promise<void> | null = null;
/** What Cancel would stop. */
let job: { readonly isTraining: boolean } | null = null;

const report: Report = (share, stage) => {
  progress.value = share;
  // A screen reader would announce each repeat.
  if (byId("table-status").textContent !== stage) showStatus("table-status", stage);
};

function setJob(next: typeof job): void {
  job = next;
  setAvailable("train", !job?.isTraining);
  setAvailable("cancel", job !== null);
  progress.hidden = job === null;
}

/** Drops the results, and any work that would bring more. */
function withdraw(status: string): void {
  byId("results").hidden = true;
  if (tableWorker.isBusy) {
    tableWorker.stop();
    reading = null;
  }
  setJob(null);
  showStatus("table-status", status);
}

async function run(own: NonNullable<typeof job>, work: () => Promise<void>): Promise<void> {
  setJob(own);
  try {
    await work();
    if (job === own) showStatus("table-status", "");
  } catch (error) {
    if (error instanceof Stopped) return;
    reading = null;
    showStatus("table-status", error);
    revealFormatFor(String(error));
  }
  if (job === own) setJob(null);
}

function showFile(summary: string, notes: readonly string[], readings: Map<string, string>): void {
  byId("file-summary").textContent = summary;
  byId("file-notes").replaceChildren(...notes.map((note) => element("li", `${note}.`)));
  showReadings(readings);
}

async function read(): Promise<void> {
  const format = chosenFormat();
  report(0, "Reading the file…");
  showFile("", [], new Map());
  if (!hasPreview) showColumns(await tableWorker.call("preview", { file, format }));
  hasPreview = true;
  const options = { ...format, ...chosenColumns() };
  const { summary, notes, readings } = await tableWorker.call("read", { file, options }, report);
  showFile(summary, notes, readings);
}

function readAfresh(): void {
  withdraw("");
  run({ isTraining: false }, () => {
    reading = read();
    return reading;
  });
}

function previewAfresh(): void {
  hasPreview = false;
  readAfresh();
}

async function train(): Promise<void> {
  byId("results").hidden = true;
  reading ??= read();
  await reading;
  report(0, "Training…");
  const trained = await tableWorker.call("train", model.value as ModelName, report);
  showReadings(trained.readings);
  showResults(trained, file.name);
  showRowEditor(trained);
  // A visitor who has moved on in the meantime is left there.
  if (document.activeElement === byId("train")) byId("results-title").focus();
}

function open(chosen: File | undefined): void {
  if (!chosen) return;
  file = chosen;
  byId("file-name").textContent = file.name;
  byId("opened").hidden = false;
  resetFormat();
  showColumns([]);
  previewAfresh();
}

function startFilePicker(): void {
  const [drop, picker] = [byId("drop"), byId<HTMLInputElement>("file")];
  byId("choose").onclick = () => picker.click();
  byId("example").onclick = () => open(exampleFile());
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

export function startTable(): void {
  startFilePicker();
  startColumns(readAfresh);
  startFormatFields(previewAfresh);
  model.append(...Object.entries(MODELS).map(([name, { title }]) => new Option(title, name)));
  model.onchange = () => {
    if (job?.isTraining) withdraw("Training was stopped, since the model changed.");
    byId("results").hidden = true;
  };
  onPress("train", () => run({ isTraining: true }, train));
  onPress("cancel", () => withdraw("Cancelled."));
}
