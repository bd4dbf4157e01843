import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { lines, scratchFolder } from "./support";

const { path, write, shell } = scratchFolder();
const random = new Random(1);
const HEADER = "resource,manager,department,years,class\n";
const [resources, managers, departments] = [40, 25, 8].map((count) =>
  Array.from({ length: count }, () => 3 * (random.next() - 0.5)),
);

/** About one request in ten is refused. */
function request() {
  const [resource, manager, department] = [resources, managers, departments].map(({ length }) =>
    random.below(length),
  );
  const years = 10 * random.next();
  const logOdds = resources[resource] + managers[manager] + departments[department] - 0.2 * years - 2;
  const isRefused = random.next() < 1 / (1 + Math.exp(-logOdds));
  return `r${resource},m${manager},d${department},${years.toFixed(2)},${isRefused ? 0 : 1}`;
}

test("the manual's commands lead to the riskiest rows, with a threshold that holds on new ones", () => {
  const fresh = lines(20_000, request);
  write("past.csv", HEADER + lines(12_000, request));
  write("labelled.csv", HEADER + fresh);
  write("new.csv", (HEADER + fresh).replace(/,\w+$/gm, ""));
  const page = readFileSync("docs/rare-class.md", "utf8");
  const [choose, list, check] = Array.from(page.matchAll(/```sh\n(.*?)```/gs), ([, script]) => script);
  const [flags, threshold] = /--label 0 --threshold (\S+)/.exec(shell(choose).stdout);
  const withThreshold = (script) => shell(`set -e; ${script.replace(/--label 0 --threshold \S+/, flags)}`);
  expect(withThreshold(list).status).toBe(0);

  const { data: risky, meta } = Papa.parse(readFileSync(path("risky.csv"), "utf8").trim(), { header: true });
  expect(page).toContain(`${meta.fields.join(",")}\n`);
  const risks = risky.map((row) => Number(row.probability_0));
  expect(risks).toEqual(risks.toSorted((a, b) => b - a));
  expect(risks.at(-1)).toBeGreaterThanOrEqual(Number(threshold));
  const rows = fresh.trim().split("\n");
  for (const { data_row, reason_1, reason_2, reason_3 } of risky.slice(0, 200)) {
    const cells = rows[data_row - 1]
      .split(",")
      .map((cell, at) => `${HEADER.split(",")[at]} = ${at === 3 ? Number(cell) : cell}`);
    expect(cells).toEqual(
      expect.arrayContaining([reason_1, reason_2, reason_3].map((reason) => reason.split(" (")[0])),
    );
    expect(reason_1).toMatch(/\(\+\d\.\d\d\)$/);
  }

  const isRefused = (row) => row.endsWith(",0");
  const recall =
    risky.filter((row) => isRefused(rows[row.data_row - 1])).length / rows.filter(isRefused).length;
  expect(Math.abs(recall - 0.7)).toBeLessThan(0.05);
  expect(withThreshold(check).stdout).toMatch(new RegExp(`given +${threshold} +\\S+ +${recall.toFixed(3)}`));
}, 60_000);
