import { expect, test } from "vitest";
import { parseNumber } from "../../src/csv/numbers";

test("decimals of any length equal what Number gives, with either mark", () => {
  for (let index = 1; index <= 2000; index++) {
    const text = (Math.sin(index) * 10 ** (index % 7)).toFixed(index % 19);
    expect(parseNumber(text, "point")).toBe(Number(text));
    expect(parseNumber(text.replace(".", ","), "comma")).toBe(Number(text));
  }
});

test.each([
  [".5", 0.5],
  ["+5.", 5],
  ["1E3", 1000],
  ["−2", -2],
  ["1.1%", 0.011],
  ["1'234.5", 1234.5],
  ["12,34,567", 1234567],
  ["-£3", -3],
  ["R$ 12.50", 12.5],
  ["EUR 1,200.50", 1200.5],
  ["12.50 USD", 12.5],
  ["12.50-", -12.5],
  ["－１２．５", -12.5],
])("%s is %d", (text, value) => {
  expect(parseNumber(text, "point")).toBe(value);
});

test.each(["", "-", ".", "-.", "1.2.3", "1,5", "0,123", "1-2", "e5", "$", "Infinity", "SKU 120", "12-"])(
  "%j is no number",
  (text) => {
    expect(parseNumber(text, "point")).toBeNaN();
  },
);
