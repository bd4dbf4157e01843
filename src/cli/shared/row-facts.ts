// The columns that say something about a row without being features: its weight, its group and its time.

import { show } from "../../core/errors";
import type { ColumnOptions } from "../../csv/options";
import type { WholeTable } from "../../csv/table";
import { type Cell, HyperboxesError } from "../../index";
import { inputError } from "../errors";

/** Each names a column. */
export interface RowFactOptions {
  readonly weight?: string;
  readonly group?: string;
  readonly time?: string;
}

/** The options with which the reader returns those columns apart from X. */
export function settingAside<Options extends RowFactOptions>(options: Options): Options & ColumnOptions {
  const setAside: ColumnOptions["setAside"] = {
    weight: { column: options.weight, kind: "number" },
    group: { column: options.group, kind: "category" },
    time: { column: options.time },
  };
  return { ...options, setAside };
}

function checkedCells<Value extends Cell>(
  { setAside, table, lineOf }: WholeTable,
  flag: keyof RowFactOptions,
  expected: string,
  isValid: (cell: Cell) => boolean,
): Value[] | undefined {
  const cells = setAside[flag];
  const row = cells?.findIndex((cell) => !isValid(cell)) ?? -1;
  if (!cells || row < 0) return cells as Value[] | undefined;
  const found = cells[row] === null || Number.isNaN(cells[row]) ? "missing" : show(cells[row]);
  throw inputError(table.source, `line ${lineOf(row)}`, `the --${flag} is ${found}; expected ${expected}`);
}

/** It is spread into options, since a model that takes no weights refuses the name. */
export function weightingOf(data: WholeTable): { sampleWeight?: number[] } {
  const isWeight = (cell: Cell) => typeof cell === "number" && cell >= 0;
  const sampleWeight = checkedCells<number>(data, "weight", "a number, 0 or more", isWeight);
  if (!sampleWeight || sampleWeight.some((weight) => weight > 0)) return sampleWeight ? { sampleWeight } : {};
  throw new HyperboxesError(`${data.table.source}: every --weight is 0; expected at least one above 0`);
}

export function groupsOf(data: WholeTable): string[] | undefined {
  return checkedCells<string>(data, "group", "a group for every row", (cell) => typeof cell === "string");
}

export function timesOf(data: WholeTable): (number | Date)[] | undefined {
  const isTime = (cell: Cell) => cell instanceof Date || Number.isFinite(cell);
  return checkedCells(data, "time", "a number, or a date such as 2024-03-31", isTime);
}
