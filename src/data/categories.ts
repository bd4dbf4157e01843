// From the cells of a category column to the numbers that stand for them.

import { FIRST_CATEGORY, UNSEEN_CATEGORY } from "../kernel/contract/categories";
import { numberOf } from "./cells";
import { spellingFinder } from "./spellings";

/** A value in a column of categories. */
export type Category = string | boolean;

/** In a pooled column, the category of all values that have none of their own. */
export const POOLED_CATEGORY = "(other)";

/** A search by spelling is slow, so this many of its results are remembered. */
const MOST_REMEMBERED = 4096;

export class CategoryNumbers {
  /** For cells exactly as they are given. */
  readonly known: Map<unknown, number>;
  private spelt?: (text: string) => readonly Category[];
  private takesNumbers = false;

  constructor(
    private readonly categories: readonly Category[],
    private readonly isPooled = false,
  ) {
    this.known = new Map(categories.map((name, at) => [name, FIRST_CATEGORY + at]));
  }

  /** For a plain cell that is not missing. Undefined if it is of a type that the column does not take. */
  find(cell: unknown): number | undefined {
    const { known, categories } = this;
    const number = known.get(cell) ?? this.search(cell);
    if (number !== undefined && known.size < categories.length + MOST_REMEMBERED) known.set(cell, number);
    return number;
  }

  private search(cell: unknown): number | undefined {
    const { known, categories, isPooled } = this;
    if (!this.spelt) {
      this.spelt = spellingFinder(categories);
      this.takesNumbers = isPooled || categories.some((name) => !Number.isNaN(numberOf(name)));
    }
    const isCode = this.takesNumbers && (typeof cell === "bigint" || Number.isFinite(cell));
    if (!isCode && typeof cell !== "string" && typeof cell !== "boolean") return undefined;
    const text = String(cell).normalize();
    const alike = this.spelt(text);
    const fitting = alike.length > 1 ? alike.filter((name) => String(name).normalize() === text) : alike;
    if (fitting.length === 1) return known.get(fitting[0]);
    if (!isCode && typeof cell !== typeof categories[0]) return undefined;
    return isPooled ? known.get(POOLED_CATEGORY) : UNSEEN_CATEGORY;
  }
}
