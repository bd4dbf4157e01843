import { HyperboxesError } from "../../core/errors";
import { MAX_TRAINING_CELLS } from "../../core/limits";
import { integerIn, oneOf, type Validators } from "../../core/options";
import type { Algorithm } from "../../estimator/algorithm";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import type { Steps } from "../../workers/steps";
import { type PoolMaker, type SelectionOptions, selectionAlgorithm, selectionValidators } from "./algorithm";
import { SelectionEstimator } from "./estimator";
import { type Dsel, hitBytes, PROFILE_NEIGHBOURS } from "./fitted/dsel";
import { readNeighbourSelector, writeNeighbourSelector } from "./fitted/format";
import { METHODS, type Method, type SelectionMethod } from "./fitted/methods";
import { NeighbourSelector } from "./fitted/neighbour-selector";
import type { Setting, VotedBlock } from "./fitted/selector";
import { type DselRows, scanDsel } from "./scan-dsel";
import { trainMeta } from "./train-meta";

/** The options of `DynamicSelection`. */
export interface DynamicSelectionOptions extends SelectionOptions {
  /** How members are selected. Default `"knora-u"`. */
  readonly method?: SelectionMethod;
  /** The number of neighbours. Default 7. */
  readonly k?: number;
}

const USUAL_METHOD = "knora-u";
const MOST_KEPT_ANSWERS = MAX_TRAINING_CELLS / 4;

const validators: Validators<DynamicSelectionOptions> = {
  method: oneOf(...Object.keys(METHODS)),
  k: integerIn(1, 1000),
  ...selectionValidators,
};

function writeRows({ rows, lower }: Samples, target: Float32Array, firstRow: number): void {
  const width = lower.length / rows;
  for (let column = 0, cell = 0; column < width && target.length > 0; column++) {
    for (let row = firstRow; row < firstRow + rows; row++) target[row * width + column] = lower[cell++];
  }
}

function emptyDsel({ reads }: Method, { space, pool, classes }: Setting, givenRows: number): Dsel {
  const rows = reads.length > 0 ? givenRows : 0;
  const widths = { points: space.features.length, votes: pool.size, profiles: pool.size * classes.length };
  const cells = (part: keyof typeof widths) => (reads.includes(part) ? rows * widths[part] : 0);
  return {
    labels: new Int32Array(rows),
    points: new Float32Array(cells("points")),
    hits: new Uint8Array(rows * hitBytes(pool.size)),
    votes: new Int32Array(cells("votes")),
    profiles: new Float32Array(cells("profiles")),
  };
}

function keepBlock(
  dsel: Dsel,
  hitCounts: Float64Array,
  block: VotedBlock,
  labels: Int32Array,
  start: number,
): void {
  const size = hitCounts.length;
  const isKept = dsel.labels.length > 0;
  for (let row = 0, cell = 0; row < block.rows; row++) {
    const firstByte = (start + row) * hitBytes(size);
    for (let member = 0; member < size; member++) {
      const hit = Number(block.votes[cell++] === labels[row]);
      hitCounts[member] += hit;
      if (isKept) dsel.hits[firstByte + (member >> 3)] |= hit << (member & 7);
    }
  }
  if (isKept) dsel.labels.set(labels, start);
  if (dsel.votes.length > 0) dsel.votes.set(block.votes, start * size);
  writeRows(block, dsel.points, start);
  if (block.profiles) writeRows(block.profiles, dsel.profiles, start);
}

function checkRoom(
  options: DynamicSelectionOptions,
  dselRows: number,
  members: number,
  classCount: number,
): void {
  const { reads }: Method = METHODS[options.method ?? USUAL_METHOD];
  const answers = reads.includes("profiles") ? classCount : Number(reads.includes("votes"));
  if (dselRows * members * answers <= MOST_KEPT_ANSWERS) return;
  throw new HyperboxesError(
    `This method keeps the pool's answers for all ${dselRows} rows, which is over ${MOST_KEPT_ANSWERS} values; use fewer rows, or FhDes`,
  );
}

function* learnNeighbours(
  options: DynamicSelectionOptions,
  kernel: Kernel,
  given: Setting,
  rows: DselRows,
): Steps<NeighbourSelector> {
  const { method = USUAL_METHOD, k: wanted = 7, seed = 0 } = options;
  const { reads }: Method = METHODS[method];
  const isMeta = method === "meta-des";
  // META-DES leaves each training row out of its own neighbours.
  const available = rows.rows.length - Number(isMeta);
  const k = reads.includes("points") ? Math.min(wanted, available) : 0;
  const profileK = reads.includes("profiles") ? Math.min(isMeta ? PROFILE_NEIGHBOURS : wanted, available) : 0;
  const begin = (setting: Setting) => {
    checkRoom(options, rows.rows.length, setting.pool.size, setting.classes.length);
    const dsel = emptyDsel(METHODS[method], setting, rows.rows.length);
    const [hitCounts, blocks] = [new Float64Array(setting.pool.size), [] as VotedBlock[]];
    const add = (block: VotedBlock, labels: Int32Array, start: number) => {
      keepBlock(dsel, hitCounts, block, labels, start);
      if (isMeta) blocks.push(block);
    };
    return { add, finish: () => ({ setting, dsel, hitCounts, blocks }) };
  };
  const wantsProfiles = reads.includes("profiles");
  const { setting, dsel, hitCounts, blocks } = yield* scanDsel(kernel, given, rows, wantsProfiles, begin);
  const accuracies = Float32Array.from(hitCounts, (hits) => hits / rows.rows.length);
  const metaTotals = isMeta ? yield* trainMeta(kernel, setting, dsel, blocks, { k, profileK, seed }) : null;
  return new NeighbourSelector(setting, dsel, { method, k, profileK, accuracies, metaTotals });
}

export function neighbourAlgorithm(
  options: DynamicSelectionOptions,
  poolOf?: PoolMaker,
): Algorithm<NeighbourSelector> {
  return selectionAlgorithm("DynamicSelection", options, {
    checkRoom: (...sizes) => checkRoom(options, ...sizes),
    learnDsel: (...given) => learnNeighbours(options, ...given),
    read: readNeighbourSelector,
    write: writeNeighbourSelector,
    poolOf,
  });
}

/** The neighbour-based and static methods that the FH-DES paper compares with. */
export class DynamicSelection extends SelectionEstimator<DynamicSelectionOptions, NeighbourSelector> {
  constructor(options: DynamicSelectionOptions = {}) {
    super({ name: "DynamicSelection", validators, algorithmOf: neighbourAlgorithm }, options);
  }
}
