// The fields that say how a file is written, for the few files whose cells leave that open.

import type { ReadOptions } from "hyperboxes/csv";
import { byId, element } from "../dom";
import { FORMAT_SETTINGS, type FormatSetting } from "./settings";

function fieldOf({ choices }: FormatSetting): HTMLInputElement | HTMLSelectElement {
  if (!choices) return Object.assign(element("input"), { placeholder: "-999; none" });
  return element("select", new Option("Automatic", ""), ...choices.map(([, title]) => new Option(title)));
}

const fields = Object.entries(FORMAT_SETTINGS).map(([name, setting]) => ({
  ...setting,
  name,
  field: Object.assign(fieldOf(setting), { name }),
}));

export function chosenFormat(): ReadOptions {
  const given = fields.filter(({ field }) => field.value !== "");
  return Object.fromEntries(
    given.map(({ name, choices, field: { value } }) => [
      name,
      choices
        ? choices.find(([, title]) => title === value)?.[0]
        : (value.match(/[^;\s]([^;]*[^;\s])?/g) ?? []),
    ]),
  );
}

export function resetFormat(): void {
  for (const { field } of fields) field.value = "";
  byId<HTMLDetailsElement>("format").open = false;
}

/** Unfolds the fields if this message points to one of them. */
export function revealFormatFor(message: string): void {
  if (fields.some(({ title }) => message.includes(`“${title}`)))
    byId<HTMLDetailsElement>("format").open = true;
}

export function startFormatFields(onChange: () => void): void {
  byId("format-fields").append(...fields.map(({ title, field }) => element("label", title, field)));
  byId("format-fields").onchange = onChange;
}
