import { afterEach, describe, expect, test, vi } from "vitest";
import { Random } from "../../src/core/random";
import { parseIsoDate } from "../../src/data/iso-date";
import { HyperboxClassifier, IolGfmm, load, RandomHyperboxes } from "../../src/index";
import { ESTIMATORS } from "../support/estimators";

const DAY = 86_400_000;
const START = Date.UTC(2021, 0, 1);
const isWeekend = (date) => date.getUTCDay() % 6 === 0;

/** Rows in the order of their times, over `days` days from day `first`. */
function bookings(count, first, days, labelOf, write = (date) => date) {
  const random = new Random(first);
  return Array.from({ length: count }, (_, row) => {
    const date = new Date(START + Math.floor((first + (days * (row + random.next())) / count) * DAY));
    const price = random.next();
    return { at: write(date), price, label: labelOf(date, price) };
  });
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["2024-02-29", Date.UTC(2024, 1, 29)],
  ["2024-03-09 14:30", Date.UTC(2024, 2, 9, 14, 30)],
  ["2024-03-09T14:30:05.123456Z", Date.UTC(2024, 2, 9, 14, 30, 5, 123)],
  ["2024-03-09T00:30:00.5+05:30", Date.UTC(2024, 2, 8, 19, 0, 0, 500)],
  ["2024-03-09 23:00:00-08", Date.UTC(2024, 2, 10, 7)],
  ["0001-01-01", Date.parse("0001-01-01T00:00Z")],
  ...["2023-02-29", "2024-13-01", "2024-04-31", "2024-03-09 25:00", "2024-13", "9/3/2024", "2024-03-09x"].map(
    (text) => [text, Number.NaN],
  ),
])("the ISO text %s", (text, time) => expect(parseIsoDate(text)).toBe(time));

describe.each([HyperboxClassifier, RandomHyperboxes])("$name", (Estimator) => {
  const isoDay = (date) => date.toISOString().slice(0, 10);

  test.each([
    ["Date cells", undefined, 700],
    ["ISO days", isoDay, 700],
    ["ISO days of a few months", isoDay, 90],
  ])("tells weekends after all its training rows, from %s", (_, write, days) => {
    const model = new Estimator().fit(bookings(1000, 0, days, isWeekend, write), "label");
    expect(model.score(bookings(500, days + 1, 365, isWeekend, write), "label")).toBeGreaterThanOrEqual(0.95);
  });

  test.each([
    ["the hour", (date) => date.getUTCHours() >= 18],
    ["the month", (date) => [0, 6, 7, 11].includes(date.getUTCMonth())],
    ["a rule that changed", (date, price) => price > (date < START + 500 * DAY ? 0.2 : 0.7)],
  ])("learns %s", (_, labelOf) => {
    const model = new Estimator().fit(bookings(1500, 0, 740, labelOf), "label");
    expect(model.score(bookings(500, 741, 365, labelOf), "label")).toBeGreaterThanOrEqual(0.95);
  });

  test("learns weekends from a stream that begins with one day", () => {
    const rows = bookings(1200, 0, 60, isWeekend);
    let model = new Estimator();
    for (let start = 0, size = 20; start < rows.length; start += size, size = 200)
      model = load(model.partialFit(rows.slice(start, start + size), "label").save({ keptRows: true }));
    expect(model.score(bookings(300, 61, 28, isWeekend), "label")).toBeGreaterThanOrEqual(0.95);
  });
});

test.each(ESTIMATORS.filter(({ backend }) => backend === "wasm"))(
  "$name takes dates and arrays",
  ({ create }) => {
    const rows = bookings(200, 0, 30, isWeekend).map((row) => ({
      ...row,
      pair: [Number(row.label), row.price],
    }));
    const model = create().fit(rows, "label");
    expect(model.columns.map(({ kind }) => kind)).toEqual(["date", "number", "array"]);
    expect(model.score(rows, "label")).toBeGreaterThan(0.9);
    expect(load(model.save()).predictProba(rows)).toEqual(model.predictProba(rows));
  },
);

test("one instant gives one model, however it is written and in whichever time zone it is read", () => {
  const inKolkata = (date) => new Date(+date + 5.5 * 3_600_000).toISOString().replace("Z", "+05:30");
  const fileOf = (write) => new IolGfmm().fit(bookings(100, 0, 400, isWeekend, write), "label").save();
  const file = fileOf();
  for (const zone of ["Pacific/Auckland", "America/Los_Angeles"]) {
    vi.stubEnv("TZ", zone);
    expect(new Date(START).getTimezoneOffset()).not.toBe(0);
    for (const write of [undefined, inKolkata, (date) => date.toISOString().slice(0, -1)])
      expect(fileOf(write)).toEqual(file);
  }
  const rows = bookings(100, 0, 400, isWeekend);
  const columns = {
    at: { times: Float64Array.from(rows, ({ at }) => +at) },
    price: rows.map(({ price }) => price),
    label: rows.map(({ label }) => label),
  };
  expect(new IolGfmm().fit(columns, "label").save()).toEqual(file);
});

test("a part of the calendar is used once it has come round, and if it varies", () => {
  const partsOf = (days, write) =>
    new IolGfmm().fit(
      bookings(50, 0, days, (_, price) => price > 0.5, write),
      "label",
    ).columns[0].parts;
  expect(partsOf(0.5)).toEqual(["date"]);
  expect(partsOf(30)).toEqual(["date", "weekday", "hour"]);
  expect(partsOf(400, (date) => date.toISOString().slice(0, 10))).toEqual(["date", "weekday", "month"]);
});

test("a cell that is no date is refused, and an invalid Date is missing", () => {
  const rows = bookings(50, 0, 30, isWeekend, (date) => date.toISOString());
  const model = new IolGfmm().fit(rows, "label");
  for (const at of ["9/3/2024", 1.7e9])
    expect(() => model.predictOne({ at, price: 0 })).toThrow("expected a Date, ISO text");
  expect(model.predictProba([{ at: new Date(Number.NaN), price: 0 }])).toEqual(
    model.predictProba([{ at: null, price: 0 }]),
  );
  expect(() => new IolGfmm().fit(rows.with(7, { ...rows[7], at: "2023-02-30" }), "label")).toThrow(
    'X row 7, column "at" is "2023-02-30"; expected a date',
  );
});
