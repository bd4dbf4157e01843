import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { mean, printTable } from "../support/report";
import type { Measured } from "./part";

export function columnMeans(rows: readonly (readonly number[])[]): number[] {
  return rows[0].map((_, column) => mean(rows.map((row) => row[column])));
}

export function fixed(value: number, digits = 4): string {
  return Number.isNaN(value) ? "none" : value.toFixed(digits);
}

/** A row of text for each set, and a last one for the mean over the sets. */
export function rowsWithMean(measured: readonly Measured<number[]>[], digits?: number): string[][] {
  const means = { name: "mean", result: columnMeans(measured.map(({ result }) => result)) };
  return [...measured, means].map(({ name, result }) => [
    name,
    ...result.map((value) => fixed(value, digits)),
  ]);
}

/** Prints the results of one part, and keeps them in files whose names start with the part's. */
export class Output {
  private readonly stem: string;

  constructor(folder: string, part: string) {
    mkdirSync(folder, { recursive: true });
    this.stem = join(folder, part);
    writeFileSync(`${this.stem}.txt`, "");
  }

  note(text: string): void {
    console.log(text);
    appendFileSync(`${this.stem}.txt`, `${text}\n`);
  }

  table(name: string, header: string[], rows: string[][]): void {
    printTable(header, rows);
    writeFileSync(`${this.stem}-${name}.csv`, `${Papa.unparse([header, ...rows], { newline: "\n" })}\n`);
  }

  figure(name: string, svg: string): void {
    writeFileSync(`${this.stem}-${name}.svg`, svg);
  }
}
