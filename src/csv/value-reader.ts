// Numbers and dates can each be written in two styles, and a file keeps to one of each.

import { show } from "../core/errors";
import type { MissingValues } from "./missing";
import { columnTitle, type TextTable, textError } from "./text-table";

export interface ValueFormat<Style extends string = string> {
  readonly kind: "number" | "date";
  /** The option that gives the style. */
  readonly option: "decimal" | "dateOrder";
  readonly styles: readonly [Style, Style];
  /** NaN if the text is no such value in this style. A date is in milliseconds since 1970. */
  parse(text: string, style: Style): number;
  /** False only if both styles read the text alike. It is quicker than trying them. */
  mayDependOnStyle(text: string): boolean;
  /** The style to assume for a text that fits both, if one is safe. */
  usualStyle(text: string, delimiter: string | null): Style | undefined;
  describe(style: Style): string;
  show(value: number): string;
  /** What to do with a cell that is no such value. */
  readonly advice: string;
}

function stylesFitting<Style extends string>(format: ValueFormat<Style>, text: string): Style[] {
  return format.styles.filter((style) => !Number.isNaN(format.parse(text, style)));
}

/** The style that this text proves, as 1,5 and 25/09/2023 do. */
export function styleShownBy<Style extends string>(
  format: ValueFormat<Style>,
  text: string,
): Style | undefined {
  if (!format.mayDependOnStyle(text)) return undefined;
  const fitting = stylesFitting(format, text);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Reads all the numbers of one file, or all its dates. */
export class ValueReader<Style extends string = string> {
  private reasonForStyle: string;

  constructor(
    private readonly table: TextTable,
    private readonly format: ValueFormat<Style>,
    private readonly missing: MissingValues,
    /** As given, or else undefined until a cell settles it. */
    public style: Style | undefined,
    /** That of the model's training file, which counts where this file's own cells leave it open. */
    private readonly remembered: Style | undefined,
  ) {
    this.reasonForStyle = table.wordOption(format.option);
  }

  /** Call on as many cells as possible before `read`: one such as 1,5 settles what 1,234 means in all others. */
  learnFrom(text: string, line: number): void {
    if (this.style !== undefined) return;
    const shown = styleShownBy(this.format, text);
    if (shown !== undefined && !this.missing.amongNumbers(text))
      this.settle(shown, `${show(text)} on line ${line}`);
  }

  /** NaN for a missing value. `otherFix` is a further way out for a cell that does not fit. */
  read(column: number, text: string, line: number, otherFix = ""): number {
    const { format, missing, table } = this;
    if (missing.given.size > 0 && missing.given.has(text)) return Number.NaN;
    if (this.style === undefined && format.mayDependOnStyle(text)) this.assumeStyle(column, text, line);
    const value = format.parse(text, this.style ?? format.styles[0]);
    if (Number.isNaN(value)) {
      if (missing.amongNumbers(text)) return value;
      throw textError(table, column, text, line, this.whyNoValue(text) + otherFix);
    }
    if (text[text.length - 1] === "%")
      table.notes.add(`Read the percentages in ${columnTitle(table, column)} as fractions (5% is 0.05)`);
    return value;
  }

  private settle(style: Style, reason: string): void {
    this.style = style;
    this.reasonForStyle = reason;
  }

  private assumeStyle(column: number, text: string, line: number): void {
    const { format, table, remembered } = this;
    const values = format.styles.map((style) => format.parse(text, style));
    if (values[0] === values[1] || values.some(Number.isNaN)) return;
    const usual = format.usualStyle(text, table.delimiter);
    const style = remembered ?? usual;
    if (style === undefined) {
      const readings = format.styles.map(
        (each, at) => `${format.show(values[at])} (${table.wordOption(format.option, each)})`,
      );
      throw textError(
        table,
        column,
        text,
        line,
        `could be ${readings.join(" or ")}; give one of these options`,
      );
    }
    this.settle(style, `${show(text)} on line ${line}`);
    if (style === usual) return;
    this.reasonForStyle = "the model's training file";
    const value = format.show(format.parse(text, style));
    table.notes.add(
      `Read ${show(text)} on line ${line} as ${value}, by the ${format.describe(style)} of ${this.reasonForStyle}`,
    );
  }

  private whyNoValue(text: string): string {
    const { format, style, table } = this;
    const { kind, advice } = format;
    if (style !== undefined && stylesFitting(format, text).length > 0)
      return `does not fit the ${format.describe(style)} of ${this.reasonForStyle}. Write all ${kind}s one way`;
    const asMissing = table.wordOption("missing", [text]);
    return `is not a ${kind}, in a column of ${kind}s. ${advice}, empty the cell, or give ${asMissing}`;
  }
}
