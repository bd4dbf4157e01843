// npm run bench -- learners [FILE.csv]: every single learner and both bagging levels, on WASM and pure TypeScript.

import {
  Agglo2,
  AggloSm,
  type Backend,
  Efmnn,
  Fmnn,
  HyperboxBagging,
  IolGfmm,
  Knefmnn,
  type Label,
  type LearnerName,
  OnlineAgglo2,
  OnlineGfmm,
  Rfmnn,
} from "../src/index";
import { readDataset, type Split, split } from "./support/dataset";
import { waveform } from "./support/generated";
import { machine, printTable, rounded } from "./support/report";
import { secondsPerCall } from "./support/timing";

/** With the usual 100, merging on pure TypeScript is too slow to repeat. */
const BAG_MEMBERS = 10;

/** The type makes a learner that is missing here an error. */
const SINGLE_LEARNERS = {
  "iol-gfmm": IolGfmm,
  "online-gfmm": OnlineGfmm,
  fmnn: Fmnn,
  efmnn: Efmnn,
  knefmnn: Knefmnn,
  rfmnn: Rfmnn,
  "agglo-2": Agglo2,
  "agglo-sm": AggloSm,
  "online-agglo-2": OnlineAgglo2,
} satisfies Record<LearnerName, unknown>;

const contenders = [
  ...Object.values(SINGLE_LEARNERS).map((Learner) => ({
    name: Learner.name,
    create: (backend: Backend) => new Learner({ backend }),
  })),
  ...(["decision", "model"] as const).map((level) => ({
    name: `HyperboxBagging, ${level} level, ${BAG_MEMBERS} members`,
    create: (backend: Backend) => new HyperboxBagging({ backend, level, estimators: BAG_MEMBERS }),
  })),
];

function measure({ name, create }: (typeof contenders)[number], { train, test }: Split): string[] {
  console.error(name);
  const [wasm, js] = (["wasm", "js"] as const).map((backend) => {
    const model = create(backend);
    let labels: Label[] = [];
    const fitMs = 1e3 * secondsPerCall(() => model.fit(train.X, train.y));
    const batchSeconds = secondsPerCall(() => {
      labels = model.predict(test.X);
    });
    return { times: [fitMs, (1e6 * batchSeconds) / test.X.length], boxes: model.boxCount, labels };
  });
  if (wasm.boxes !== js.boxes || wasm.labels.join() !== js.labels.join())
    throw new Error(`The backends disagree on ${name}`);
  const times = wasm.times.flatMap((time, step) => [
    rounded(time),
    rounded(js.times[step]),
    `${rounded(js.times[step] / time)}×`,
  ]);
  return [name, String(wasm.boxes), ...times];
}

const parts = split(process.argv[2] ? readDataset(process.argv[2]) : waveform(2000));
const { train, test } = parts;
console.log(
  `${train.name}: ${train.X.length} training rows, ${test.X.length} test rows. One thread, ${machine()}`,
);
printTable(
  [
    "learner",
    "boxes",
    ...["fit, ms", "predict, µs a row"].flatMap((step) => [`WASM ${step}`, "TypeScript", "speed-up"]),
  ],
  contenders.map((contender) => measure(contender, parts)),
);
