// The file's columns: their first cells, how each was read, and the visitor's choices for them.

import type { TableOptions } from "hyperboxes/csv";
import { byId, element, styled } from "../dom";
import { count } from "../format";
import { COLUMN_CHOICES, type ColumnChoice } from "./settings";
import type { PreviewedColumn } from "./worker/reading";

/** Thousands of fields would freeze the page, so the others are found by name. */
const MOST_SHOWN = 60;

const target = byId<HTMLSelectElement>("target");
const find = byId<HTMLInputElement>("find");

let columns: readonly PreviewedColumn[] = [];
let readings = new Map<string, string>();
const choices = new Map<string, ColumnChoice>();
/** One for each field that is shown. Fields are updated in place, so that they keep the focus. */
let updates: (() => void)[] = [];

function groupOf(label: string, ...options: HTMLOptionElement[]): HTMLElement {
  return Object.assign(element("optgroup", ...options), { label });
}

function fieldOf({ name, key, examples }: PreviewedColumn): HTMLElement {
  const automatic = new Option("", "");
  const options = Object.entries(COLUMN_CHOICES).map(([value, title]) => new Option(title, value));
  const select = element("select", groupOf("Automatic", automatic), groupOf("Your choice", ...options));
  const label = element("label", element("span", name), select, styled("span", "note", examples));
  label.title = name;
  select.onchange = () => {
    if (select.value) choices.set(key, select.value as ColumnChoice);
    else choices.delete(key);
  };
  updates.push(() => {
    const isTarget = key === target.value;
    label.classList.toggle("target", isTarget);
    automatic.text = isTarget ? "To predict" : (!choices.has(key) && readings.get(name)) || "As it looks";
    for (const option of options) option.disabled = isTarget && option.value !== "categorical";
    select.value = choices.get(key) ?? "";
  });
  return label;
}

function showFields(): void {
  const sought = find.value.toLowerCase();
  const found = columns.filter(({ name }) => name.toLowerCase().includes(sought));
  updates = [];
  byId("columns").replaceChildren(...found.slice(0, MOST_SHOWN).map(fieldOf));
  for (const update of updates) update();
}

/** Choices for columns that are still there stay, as does the target. */
export function showColumns(previewed: readonly PreviewedColumn[]): void {
  const keys = new Set(previewed.map(({ key }) => key));
  const chosen = keys.has(target.value) ? target.value : previewed.at(-1)?.key;
  for (const key of choices.keys()) if (!keys.has(key)) choices.delete(key);
  columns = previewed;
  target.replaceChildren(...columns.map(({ name, key }) => new Option(name, key, false, key === chosen)));
  find.value = "";
  byId("find-field").hidden = columns.length <= MOST_SHOWN;
  byId("find-note").textContent = `(${MOST_SHOWN} of ${count(columns.length)} are shown at a time)`;
  showFields();
}

/** Says how columns were read, by their names. */
export function showReadings(byName: Map<string, string>): void {
  readings = byName;
  for (const update of updates) update();
}

export function chosenColumns(): TableOptions {
  const chosenAs = (wanted: ColumnChoice) => [...choices.keys()].filter((key) => choices.get(key) === wanted);
  const numeric = chosenAs("numeric");
  // A column that the visitor calls numbers is used even if it looks like an identifier.
  return {
    target: target.value,
    numeric,
    use: numeric,
    categorical: chosenAs("categorical"),
    ignore: chosenAs("ignore"),
  };
}

export function startColumns(onChange: () => void): void {
  find.oninput = showFields;
  byId("columns").onchange = onChange;
  target.onchange = () => {
    choices.delete(target.value);
    onChange();
  };
}
