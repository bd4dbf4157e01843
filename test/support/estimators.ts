import * as hyperboxes from "../../src/index";
import { BACKENDS } from "./backends";

/** Further configurations of an estimator that behave differently enough to be held to the contract. */
const VARIANTS = {
  HyperboxBagging: [{ level: "model", estimators: 10 }],
  RandomHyperboxes: [
    { preset: "paper", estimators: 25 },
    { preset: "paper", estimators: 25, learner: "rfmnn" },
    { estimators: 10, learner: { name: "knefmnn", k: 2 } },
  ],
  FhDes: [{ source: "correct", membership: "gabrys", estimators: 20 }],
  DynamicSelection: ["meta-des", "mcb", "des-knn", "single-best"].map((method) => ({
    method,
    estimators: 12,
  })),
};

/** Every exported estimator on every backend. A new one is covered as soon as it is exported. */
export const ESTIMATORS = Object.entries(hyperboxes)
  .filter(([, value]) => typeof value.prototype?.fit === "function")
  .flatMap(([kind, Estimator]) =>
    [{}, ...(VARIANTS[kind] ?? [])].flatMap((variant) =>
      BACKENDS.map((backend) => ({
        name: `${kind} ${JSON.stringify(variant)} on ${backend}`,
        kind,
        backend,
        Estimator,
        create: (options = {}) => new Estimator({ ...variant, backend, ...options }),
      })),
    ),
  );
