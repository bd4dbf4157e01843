// Takes the rows of a file as they arrive, and stores the columns that the plan needs.

import { HyperboxesError } from "../core/errors";
import { ColumnStore, type StoreContext } from "./column-store";
import { requireClasses, type Target } from "./labels";
import { MissingValues } from "./missing";
import type { ColumnOptions, ReadOptions } from "./options";
import { type ModelOptions, type Plan, planColumns } from "./plan";
import { cellAt, columnTitle, optionFor, type TextRow, type TextTable } from "./text-table";
import { countSummaryRows, isSubtotal, MOST_SUMMARY_ROWS } from "./totals";

/** JSON Lines may show a key late, so this many rows may wait for the columns that the options name. */
const MOST_WAITING_ROWS = 100_000;
/** With this many distinct texts, a column in which hardly any recurs is given up, to save its memory. */
const MANY_TEXTS = 2 ** 18;
const NEARLY_ALL = 0.99;
/** Half of what a Map can hold. */
const MOST_TEXTS = 2 ** 23;

/** The options of `readCsv` and `parseCsv`. */
export type TableOptions = ReadOptions & ColumnOptions & ModelOptions;

export class Collector {
  readonly missing: MissingValues;
  /** By place in the file. */
  readonly stores = new Map<number, ColumnStore>();
  /** Places of the columns that were given up. */
  readonly identifiers = new Set<number>();
  rows = 0;
  unlabelledRows = 0;
  private plan: Plan | undefined;
  private readonly context: StoreContext;
  /** The last rows wait too, since they may be totals. */
  private waiting: TextRow[] = [];
  /** Pairs of a row and its line, for each row that is not on the line after the one before it. */
  private readonly jumps: number[] = [];
  private nextLine = 0;
  private labelAbove = "";

  constructor(
    readonly table: TextTable,
    readonly options: TableOptions,
  ) {
    this.missing = new MissingValues(options);
    this.context = { options, missing: this.missing, width: 0, expectedRows: 0 };
  }

  get byteLength(): number {
    let total = 0;
    for (const store of this.stores.values()) total += store.byteLength;
    return total;
  }

  /** `share` is how much of the file has been read, if that is known. */
  add(batch: readonly TextRow[], share: number | undefined): void {
    const rows = this.waiting.concat(batch);
    const mayWait = this.table.delimiter === null && rows.length < MOST_WAITING_ROWS;
    const plan = mayWait ? this.tryPlan() : this.currentPlan();
    this.context.expectedRows = share ? (this.rows + rows.length) / share : 0;
    this.waiting = rows.splice(plan ? -MOST_SUMMARY_ROWS : 0);
    if (!plan) return;
    this.store(rows, plan);
    for (const [place, store] of this.stores)
      if (store.texts.length > MANY_TEXTS) this.limitTexts(place, store, plan);
  }

  end(): Plan {
    const plan = this.currentPlan();
    const last = this.waiting.splice(-MOST_SUMMARY_ROWS);
    this.store(this.waiting, plan);
    const mayHaveTotals = this.table.delimiter !== null && (plan.target !== undefined || !this.options.model);
    const count = mayHaveTotals
      ? countSummaryRows(last, (place, text) => this.isValue(place, text, plan))
      : 0;
    const totals = this.rows + last.length > 2 * count ? last.splice(last.length - count) : [];
    for (const { line } of totals) this.table.notes.add("Skipped the totals below the table", `line ${line}`);
    this.store(last, plan);
    return plan;
  }

  targetAt(place: number): Target {
    return { table: this.table, place, store: this.stores.get(place) as ColumnStore, missing: this.missing };
  }

  /** Returns a search for the line of a row, which keeps none of the cells alive. */
  lineFinder(): (row: number) => number {
    return lineAmong.bind(null, this.jumps);
  }

  private isValue(place: number, text: string, { target, features }: Plan): boolean {
    const known =
      place === target ? this.options.model?.classes : features.find((at) => at.place === place)?.categories;
    return Boolean(this.stores.get(place)?.has(text) || known?.includes(text));
  }

  private tryPlan(): Plan | undefined {
    try {
      return this.currentPlan();
    } catch (error) {
      if (error instanceof HyperboxesError) return undefined;
      throw error;
    }
  }

  private currentPlan(): Plan {
    const { table, context, stores } = this;
    if (this.plan && context.width === table.width) return this.plan;
    const plan = planColumns(table, this.options);
    context.width = table.width;
    const target = { place: plan.target ?? -1, kind: "category" };
    for (const { place, kind } of [target, ...plan.features, ...plan.aside]) {
      if (place < 0 || stores.has(place) || this.identifiers.has(place)) continue;
      const store = new ColumnStore(context, kind === "category");
      while (store.rows < this.rows) store.add("", 0);
      stores.set(place, store);
    }
    this.plan = plan;
    return plan;
  }

  private store(batch: readonly TextRow[], { target }: Plan): void {
    const rows = target === undefined ? batch : batch.filter((row) => this.isLabelled(row, target));
    for (const [place, store] of this.stores)
      for (let at = 0; at < rows.length; at++) store.add(cellAt(rows[at], place), rows[at].line);
    for (const { line } of rows) {
      if (line !== this.nextLine) this.jumps.push(this.rows, line);
      this.nextLine = line + 1;
      this.rows++;
    }
  }

  private isLabelled(row: TextRow, target: number): boolean {
    const label = cellAt(row, target);
    const { labelAbove } = this;
    this.labelAbove = label;
    if (this.missing.amongLabels(label)) this.unlabelledRows++;
    else if (isSubtotal(label, labelAbove) && !this.options.model?.classes.includes(label))
      this.table.notes.add("Skipped subtotals", `line ${row.line}`);
    else return true;
    return false;
  }

  private limitTexts(place: number, store: ColumnStore, { target, kept, aside }: Plan): void {
    const { table } = this;
    const title = columnTitle(table, place);
    if (store.texts.length > MOST_TEXTS) {
      const problem = `${title} has over ${MOST_TEXTS} different values; give ${optionFor(table, "ignore", place)}`;
      throw new HyperboxesError(`${table.source}: ${problem}`, { code: "out-of-memory" });
    }
    if (this.options.model || kept.includes(place) || aside.some((column) => column.place === place)) return;
    if (place === target) requireClasses(this.targetAt(place));
    else if (store.texts.length >= NEARLY_ALL * store.rows) {
      this.stores.delete(place);
      this.identifiers.add(place);
      table.notes.add(
        `Left out ${title} as an identifier: hardly any of its first ${MANY_TEXTS} values recurs`,
      );
    }
  }
}

function lineAmong(jumps: readonly number[], row: number): number {
  let at = jumps.length - 2;
  while (at > 0 && jumps[at] > row) at -= 2;
  return jumps[at + 1] + row - jumps[at];
}
