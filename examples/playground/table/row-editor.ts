// A row of the file to edit, beside the model's answer and its reasons.

import type { Cell } from "hyperboxes";
import { byId, element, showStatus } from "../dom";
import { count, fixed, percent } from "../format";
import { oneAtATime } from "../one-at-a-time";
import { Stopped } from "../remote";
import { showBars } from "./bars";
import { MODELS } from "./settings";
import { tableWorker } from "./table-worker";
import type { Trained } from "./worker/main";
import type { Answer, Field } from "./worker/rows";

const INPUT_TYPES = { number: "number", date: "datetime-local", category: "text" };

const rowNumber = byId<HTMLInputElement>("row-number");

let trained: Trained;
let cells: Cell[] = [];
let isRowWanted = false;

/** A date is in UTC, as the reader takes it. A missing cell is empty. */
function textOf(cell: Cell): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(:00)?\.000Z$|Z$/, "");
  return Number.isNaN(cell) ? "" : `${cell ?? ""}`;
}

function cellFrom(text: string, { kind }: Field): Cell {
  if (text === "") return null;
  if (kind === "date") return new Date(`${text}Z`);
  return kind === "number" ? Number(text) : text;
}

function inputOf({ kind = "category", categories }: Field, text: string) {
  if (!categories)
    return Object.assign(element("input"), { type: INPUT_TYPES[kind], step: "any", placeholder: "missing" });
  const values = new Set([...categories.map(String), text, ""]);
  return element("select", ...Array.from(values, (value) => new Option(value || "(missing)", value)));
}

function editorOf(field: Field): HTMLElement {
  const text = textOf(cells[field.column]);
  const input = inputOf(field, text);
  input.value = text;
  input.oninput = () => {
    cells[field.column] = cellFrom(input.value, field);
    update();
  };
  return Object.assign(element("label", element("span", field.name), input), { title: field.name });
}

async function showRow(): Promise<void> {
  const row = await tableWorker.call("rowAt", rowNumber.valueAsNumber - 1);
  cells = row.cells;
  byId("cells").replaceChildren(...trained.fields.map(editorOf));
  byId("row-note").textContent =
    `Change any cell, and the answer follows. This row is line ${count(row.line)} of the file, ` +
    `where “${trained.target}” is “${row.label}”. The model has learnt from it.`;
}

function showAnswer({ label, classes, reasons, text }: Answer): void {
  showStatus("answer", `The model answers “${label}”`);
  showBars(
    "probabilities",
    classes.map(({ label, probability }) => [`${label}`, probability]),
    percent,
    1,
  );
  byId("reasons-note").textContent =
    `What each cell adds to the ${MODELS[trained.name].score} of “${label}”. Blue speaks for it, and red against.`;
  showBars(
    "reasons",
    reasons.map(({ name, cell, value }) => [`${name}: ${textOf(cell) || "missing"}`, value]),
    (value) => fixed(value, 2, "exceptZero"),
  );
  byId("explanation").textContent = text;
  byId("answer-details").hidden = false;
}

const update = oneAtATime(async () => {
  // The results are hidden once a setting changes, and the worker may then hold no model.
  if (byId("results").hidden) return;
  try {
    if (isRowWanted && rowNumber.validity.valid) {
      isRowWanted = false;
      await showRow();
    }
    showAnswer(await tableWorker.call("answer", cells));
  } catch (error) {
    if (error instanceof Stopped) return;
    byId("answer-details").hidden = true;
    showStatus("answer", error);
  }
});

function startFromRow(): void {
  isRowWanted = true;
  update();
}

export function showRowEditor(latest: Trained): void {
  trained = latest;
  for (const id of ["cells", "row-note", "answer"]) byId(id).replaceChildren();
  byId("answer-details").hidden = true;
  Object.assign(rowNumber, { max: `${trained.rows}`, value: "1", oninput: startFromRow });
  startFromRow();
}
