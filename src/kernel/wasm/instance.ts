import { instantiateSync } from "@assemblyscript/loader";
import { HyperboxesError } from "../../core/errors";

/** An address in the instance's memory. Above 2 GiB it arrives negative. */
export type Pointer = number;

/** The exports of assembly/index.ts. */
export interface Exports {
  readonly memory: WebAssembly.Memory;
  reserve(bytes: number): Pointer;
  mark(): Pointer;
  release(position: Pointer): void;
  confine(start: Pointer, end: number): void;

  describeSamples(rows: number, lower: Pointer, upper: Pointer): Pointer;
  /** The arrays are those of `Boxes`: features, gamma, codeCounts, codes, labels, counts, lower, upper. */
  describeBoxes(
    count: number,
    axes: number,
    isSimpson: boolean,
    tieRule: number,
    ...arrays: Pointer[]
  ): Pointer;
  indexTogether(boxes: Pointer, indexed: boolean): Pointer;
  addShortcut(member: Pointer, boxes: Pointer, classCount: number): void;
  indexByClass(boxes: Pointer, indexed: boolean, classes: number, onGrid: boolean): Pointer;
  countVotes(
    members: Pointer,
    count: number,
    samples: Pointer,
    classes: number,
    stopsEarly: boolean,
  ): Pointer;
  sumScores(
    members: Pointer,
    count: number,
    samples: Pointer,
    classes: number,
    weights: Pointer,
    biases: Pointer,
    penalties: Pointer,
    stopsEarly: boolean,
  ): Pointer;
  sumMemberships(members: Pointer, count: number, samples: Pointer, classes: number): Pointer;

  openEditor(
    ranges: Pointer,
    count: number,
    axes: number,
    gamma: Pointer,
    classes: number,
    unlabelled: number,
    indexed: boolean,
  ): Pointer;
  firstContaining(editor: Pointer, sample: number, label: number): number;
  nearestGrowable(
    editor: Pointer,
    sample: number,
    label: number,
    theta: number,
    avoidsRivals: boolean,
  ): number;
  bestPartner(
    editor: Pointer,
    box: number,
    label: number,
    theta: number,
    similarity: number,
    farthest: number,
  ): number;
  foundDistance(editor: Pointer): number;
  nearestBySum(editor: Pointer, sample: number, label: number, k: number): number;
  rivalsMeeting(editor: Pointer, sample: number, label: number): number;
  foundBoxes(editor: Pointer): Pointer;
  readBox(editor: Pointer, box: number): Pointer;
  writeBox(editor: Pointer, box: number, sample: number): void;
  growBox(editor: Pointer, box: number, sample: number): void;
  newBox(editor: Pointer, sample: number, label: number): number;
  relabelBox(editor: Pointer, box: number, label: number): void;
  dropBox(editor: Pointer, box: number): void;
  editedBounds(editor: Pointer): Pointer;
  mixLines(lines: Pointer, count: number, width: number, weights: Pointer): Pointer;
  dotLines(lines: Pointer, count: number, width: number, vector: Pointer): Pointer;

  openCover(members: number, axes: number, starts: Pointer, lower: Pointer, upper: Pointer): Pointer;
  coverRows(
    chains: Pointer,
    members: number,
    axes: number,
    points: Pointer,
    votes: Pointer,
    labels: Pointer,
    coversHits: boolean,
    theta: number,
  ): void;
  closeCover(chains: Pointer, members: number, axes: number, starts: Pointer): Pointer;
  coverMemberships(
    members: number,
    axes: number,
    starts: Pointer,
    lower: Pointer,
    upper: Pointer,
    points: Pointer,
    isSmooth: boolean,
  ): Pointer;
  weighVotes(rows: number, members: number, classes: number, votes: Pointer, weights: Pointer): Pointer;
  nearestPoints(members: Pointer, queries: Pointer, k: number): Pointer;
  listWinners(members: Pointer, count: number, samples: Pointer, classes: number): Pointer;
  /** The arrays are planes, rampStarts and ramps. */
  describePerceptrons(
    members: number,
    folds: number,
    classes: number,
    axes: number,
    ...arrays: Pointer[]
  ): Pointer;
  perceptronEpoch(
    values: Pointer,
    width: number,
    targets: Pointer,
    draws: Pointer,
    order: Pointer,
    count: number,
    state: Pointer,
  ): void;
  perceptronVotes(pool: Pointer, points: Pointer, votes: Pointer, profiles: Pointer): void;
}

function outOfMemory(bytes: number): never {
  throw new HyperboxesError(
    `Out of memory: this call needs at least ${Math.ceil(bytes / 2 ** 20)} MiB of WebAssembly memory, ` +
      "which the engine refused (the most is 4096 MiB). Use fewer rows, columns or members",
    { code: "out-of-memory" },
  );
}

/** From hexadecimal digits. Throws where WebAssembly SIMD is absent or forbidden. */
export function compile(binary: string): WebAssembly.Module {
  // The last four bits of a digit's code are its value, and those of a to f are 9 short of it.
  const digit = (at: number) => (binary.charCodeAt(at) & 15) + 9 * (binary.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(binary.length / 2).map((_, at) => 16 * digit(2 * at) + digit(2 * at + 1));
  return new WebAssembly.Module(bytes);
}

export function instantiate(module: WebAssembly.Module): Exports {
  // The loader's own `exports` wrap every call, which costs as much as a short search.
  const exports = instantiateSync(module, { workspace: { outOfMemory } }).instance.exports;
  if (!("sumScores" in exports)) throw new Error("it lacks the kernels");
  return exports as unknown as Exports;
}
