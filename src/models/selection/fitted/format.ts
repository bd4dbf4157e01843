import * as v from "valibot";
import { sum } from "../../../core/arrays";
import { optionError, plural } from "../../../core/errors";
import { MAX_CLASSES, MAX_ESTIMATORS } from "../../../core/limits";
import { codeCountsOf } from "../../../file/boxes";
import {
  allFinite,
  allWithin,
  arrayOf,
  between,
  bytes,
  demand,
  fields,
  floats,
  ints,
  label,
  parse,
  wholeIn,
} from "../../../file/checks";
import type { ModelFile } from "../../../fitted/model-file";
import type { Steps } from "../../../workers/steps";
import { CoverSelector } from "./cover-selector";
import { hitBytes } from "./dsel";
import { descriptionLength } from "./meta-des";
import { METHODS, type Method, type SelectionMethod } from "./methods";
import { NeighbourSelector } from "./neighbour-selector";
import { ObjectPool, PrecomputedPool } from "./outside-pool";
import { EnsemblePool, PerceptronPool, type Pool } from "./pool";
import type { Setting } from "./selector";

const size = wholeIn(1, MAX_ESTIMATORS);
const totals = v.array(wholeIn(0, Number.MAX_SAFE_INTEGER));

const perceptrons = v.object({
  kind: v.literal("perceptrons"),
  classes: arrayOf(label, 1, MAX_CLASSES),
  members: size,
  folds: wholeIn(1, 100),
  planes: floats,
  rampStarts: ints,
  ramps: floats,
});

const setting = {
  space: v.object({ features: ints, codes: floats, fills: floats }),
  pool: v.variant("kind", [
    perceptrons,
    v.object({ kind: v.literal("ensemble"), file: bytes }),
    v.object({ kind: v.picklist(["outside", "precomputed"]), size }),
  ]),
};

const coverSelector = v.object({
  kind: v.literal("cover selector"),
  ...setting,
  rule: v.object({ mu: between(0, 1), coversHits: v.boolean(), isSmooth: v.boolean() }),
  starts: ints,
  lower: floats,
  upper: floats,
});

const neighbourSelector = v.object({
  kind: v.literal("neighbour selector"),
  ...setting,
  dsel: v.object({
    labels: ints,
    points: floats,
    hits: bytes,
    votes: ints,
    profiles: floats,
  }),
  state: v.object({
    method: v.picklist(Object.keys(METHODS) as SelectionMethod[]),
    k: wholeIn(0, 1000),
    profileK: wholeIn(0, 1000),
    accuracies: floats,
    metaTotals: v.nullable(v.tuple([totals, totals])),
  }),
});

type StoredSelector = v.InferOutput<typeof coverSelector | typeof neighbourSelector>;

function isAscendingFromZero(starts: Int32Array): boolean {
  return starts.every((start, at) => (at === 0 ? start === 0 : start >= starts[at - 1]));
}

function readPerceptrons(
  { classes, members, folds, planes, rampStarts, ramps }: v.InferOutput<typeof perceptrons>,
  axes: number,
): Pool {
  const units = members * folds * (classes.length === 2 ? 1 : classes.length);
  demand(planes.length === units * (axes + 2) && allFinite(planes), "perceptrons");
  demand(rampStarts.length === units + 1 && isAscendingFromZero(rampStarts), "calibrations");
  demand(ramps.length === 3 * rampStarts[units] && allFinite(ramps), "calibrations");
  return new PerceptronPool(
    { members, folds, classCount: classes.length, axes, planes, rampStarts, ramps },
    classes,
  );
}

function readPool(stored: StoredSelector["pool"], axes: number, { outside }: ModelFile): Pool {
  if (stored.kind === "perceptrons") return readPerceptrons(stored, axes);
  if (stored.kind === "ensemble") return new EnsemblePool(stored.file);
  if (stored.kind === "precomputed") return new PrecomputedPool(stored.size);
  if (outside?.length === stored.size) return new ObjectPool([...outside]);
  throw optionError(
    `This model selects from an outside pool of ${plural(stored.size, "member")}, but load was given ` +
      `${outside ? outside.length : "none"}; call load(bytes, { pool }) with the same members in the same order`,
  );
}

function readSetting({ space, pool: storedPool }: StoredSelector, file: ModelFile): Setting {
  const { columns, classes } = file;
  const codeCounts = codeCountsOf(space.features, columns);
  demand(space.codes.length === sum(codeCounts) && allFinite(space.codes), "category codes");
  demand(space.fills.length === columns.length && allFinite(space.fills), "medians");
  const pool = readPool(storedPool, space.features.length, file);
  demand(!(file.options.pool === "precomputed" && storedPool.kind !== "precomputed"), "pool");
  const isOwn = storedPool.kind === "perceptrons" || storedPool.kind === "ensemble";
  demand(!isOwn || pool.classes.every((known) => classes.includes(known)), "classes of the pool");
  return { space: { ...space, codeCounts }, pool, classes };
}

function checkDsel(
  { dsel, state }: v.InferOutput<typeof neighbourSelector>,
  { space, pool, classes }: Setting,
): void {
  const { reads }: Method = METHODS[state.method];
  const rows = dsel.labels.length;
  const widths = { points: space.features.length, votes: pool.size, profiles: pool.size * classes.length };
  for (const part of ["points", "votes", "profiles"] as const) {
    demand(
      dsel[part].length === (reads.includes(part) ? rows * widths[part] : 0) && allFinite(dsel[part]),
      `selection ${part}`,
    );
  }
  demand(
    dsel.hits.length === rows * hitBytes(pool.size) && allWithin(dsel.labels, 0, classes.length - 1),
    "selection rows",
  );
  const isMeta = state.method === "meta-des";
  const fits = (k: number, isUsed: boolean) => (isUsed ? k <= rows && (k > 0 || isMeta) : k === 0);
  demand(
    fits(state.k, reads.includes("points")) && fits(state.profileK, reads.includes("profiles")),
    "number of neighbours",
  );
  demand(state.accuracies.length === pool.size && allWithin(state.accuracies, 0, 1), "accuracies");
  const length = 1 + descriptionLength(state.k, state.profileK);
  demand(
    state.metaTotals ? isMeta && state.metaTotals.every((sums) => sums.length === length) : !isMeta,
    "meta-classifier",
  );
}

export function readNeighbourSelector(file: ModelFile): NeighbourSelector {
  const stored = parse(neighbourSelector, file.scorer, "scorer");
  const restored = readSetting(stored, file);
  checkDsel(stored, restored);
  return new NeighbourSelector(restored, stored.dsel, stored.state);
}

export function readCoverSelector(file: ModelFile): CoverSelector {
  const stored = parse(coverSelector, file.scorer, "scorer");
  const restored = readSetting(stored, file);
  const { starts, lower, upper } = stored;
  const axes = restored.space.features.length;
  demand(starts.length === restored.pool.size + 1 && isAscendingFromZero(starts), "box counts");
  demand(lower.length === starts[restored.pool.size] * axes && upper.length === lower.length, "sizes");
  demand(allFinite(lower) && allFinite(upper) && lower.every((bound, at) => bound <= upper[at]), "bounds");
  return new CoverSelector(restored, { axes, starts, lower, upper }, stored.rule);
}

function writeSetting({ space, pool }: Setting): object {
  return { space: fields(space, "features", "codes", "fills"), pool: pool.store() };
}

export function* writeCoverSelector({ setting, rule, cover }: CoverSelector): Steps<object> {
  yield;
  return {
    kind: "cover selector",
    ...writeSetting(setting),
    rule: fields(rule, "mu", "coversHits", "isSmooth"),
    ...fields(cover, "starts", "lower", "upper"),
  };
}

export function* writeNeighbourSelector({ setting, dsel, state }: NeighbourSelector): Steps<object> {
  yield;
  return {
    kind: "neighbour selector",
    ...writeSetting(setting),
    dsel: fields(dsel, "labels", "points", "hits", "votes", "profiles"),
    state: fields(state, "method", "k", "profileK", "accuracies", "metaTotals"),
  };
}
