// npm run bench -- robustness DIR: RandomHyperboxes under useless columns, shuffled labels and size budgets.

import { sequence } from "../src/core/arrays";
import { Random } from "../src/core/random";
import { RandomHyperboxes } from "../src/index";
import { type Dataset, findDataset, folderArgument } from "./support/dataset";
import { printTable, rounded } from "./support/report";
import { crossScores } from "./support/scores";

const NOISE_COLUMNS = 200;
const BUDGETS = [300, 1000, 3000, 10_000, 30_000, undefined];

const folder = folderArgument("robustness");
const random = new Random(1);
const percent = (share: number) => (100 * share).toFixed(1);
const f1Of = (set: Dataset) => percent(crossScores({ ...set, featureNames: undefined }).weightedF1);
const shuffled = <Item>(items: Item[], order: Int32Array) => Array.from(order, (row) => items[row]);

printTable(
  [
    "weighted F1, %",
    "as it is",
    "with noise",
    "rows shuffled",
    "and identifiers",
    "labels shuffled: out of bag",
    "held out",
  ],
  ["rh/vehicle_silhouettes", "rh/wireless_indoor_localization", "des/car", "des/german"].map((name) => {
    const set = findDataset(folder, name);
    const order = random.shuffle(sequence(set.X.length));
    const noisy = set.X.map((row) => [...row, ...Array.from({ length: NOISE_COLUMNS }, () => random.next())]);
    const mixed = { ...set, X: shuffled(set.X, order), y: shuffled(set.y, order) };
    const identified = mixed.X.map((row, at) => [at + 1, `customer-${random.below(1e9)}`, ...row]);
    const chance = crossScores({ ...set, y: mixed.y });
    const sets = [set, { ...set, X: noisy }, mixed, { ...mixed, X: identified }];
    return [name, ...sets.map(f1Of), percent(chance.outOfBagAccuracy), percent(chance.accuracy)];
  }),
);

const sets = ["mixed/adult", "rh/waveform", "rh/landsat_satellite", "large/letter"].map((name) =>
  findDataset(folder, name),
);
printTable(
  ["maxBoxes", ...sets.map(({ name }) => name)],
  BUDGETS.map((maxBoxes) => [
    String(maxBoxes ?? "none"),
    ...sets.map((set) => {
      const { weightedF1, bytes } = crossScores(set, new RandomHyperboxes({ maxBoxes }));
      return `${percent(weightedF1)} at ${rounded(bytes / 1000)} kB`;
    }),
  ]),
);
