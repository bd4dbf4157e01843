// What a visitor can choose, and what the page and the reader's messages call it.

import type { OptionWording } from "hyperboxes/csv";

/** By their names in `namedModels`. `score` is what their contributions add up to. */
export const MODELS = {
  "hyperbox-classifier": { title: "HyperboxClassifier", score: "log-odds" },
  boosted: { title: "BoostedHyperboxes", score: "log-odds" },
  "random-hyperboxes": { title: "RandomHyperboxes", score: "log-odds" },
  paper: { title: "RandomHyperboxes (paper preset)", score: "probability" },
};

export type ModelName = keyof typeof MODELS;

/** The reader's options for one column. */
export const COLUMN_CHOICES = { numeric: "Numbers", categorical: "Categories", ignore: "Leave out" };

export type ColumnChoice = keyof typeof COLUMN_CHOICES;

export interface FormatSetting {
  readonly title: string;
  /** Without them, the visitor types a list. */
  readonly choices?: readonly (readonly [value: string | boolean, title: string])[];
}

/** The reader's options for the whole file. */
export const FORMAT_SETTINGS: Record<string, FormatSetting> = {
  encoding: {
    title: "Encoding",
    choices: ["windows-1252", "windows-1250", "windows-1251", "utf-16le", "shift_jis", "gbk", "euc-kr"].map(
      (name) => [name, name],
    ),
  },
  delimiter: {
    title: "Delimiter",
    choices: [
      [",", "Comma"],
      [";", "Semicolon"],
      ["\t", "Tab"],
      ["|", "Vertical bar"],
      [":", "Colon"],
    ],
  },
  header: {
    title: "First row",
    choices: [
      [true, "Names"],
      [false, "Data"],
    ],
  },
  decimal: {
    title: "Decimal mark",
    choices: [
      ["point", "Point"],
      ["comma", "Comma"],
    ],
  },
  dateOrder: {
    title: "Date order",
    choices: [
      ["day-first", "Day first"],
      ["month-first", "Month first"],
    ],
  },
  missing: { title: "Missing values" },
};

export const wordOption: OptionWording = (name, value) => {
  if (name in COLUMN_CHOICES) return `that column the setting “${COLUMN_CHOICES[name as ColumnChoice]}”`;
  const { title, choices } = FORMAT_SETTINGS[name] ?? { title: "Column to predict" };
  const chosen = choices?.find(([own]) => own === value)?.[1] ?? value;
  return `the setting “${title}${chosen === undefined ? "" : `: ${chosen}`}”`;
};
