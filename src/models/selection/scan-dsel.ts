// Training's pass over DSEL, in blocks, with the pool's answers.

import { pick } from "../../core/arrays";
import { classesOf, classNumbers, type Label } from "../../data/labels";
import type { Source } from "../../fitted/scorer";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import type { Steps } from "../../workers/steps";
import type { Setting, VotedBlock } from "./fitted/selector";
import { pointsIn } from "./fitted/space";

const BLOCK_VOTES = 2 ** 19;

/** The rows of one call that serve as DSEL. */
export interface DselRows {
  readonly source: Source;
  readonly samples: Samples;
  readonly y: ArrayLike<Label>;
  /** All of them, unless a built-in pool has trained on the others. */
  readonly rows: Int32Array;
}

export interface Pass<Result> {
  add(block: VotedBlock, labels: Int32Array, start: number): void;
  finish(): Result;
}

/**
 * Feeds DSEL to the pass that `begin` makes. If the pool votes for a label that is not yet a class,
 * the classes are numbered anew and the pass starts again.
 */
export function* scanDsel<Result>(
  kernel: Kernel,
  given: Setting,
  dsel: DselRows,
  wantsProfiles: boolean,
  begin: (setting: Setting) => Pass<Result>,
): Steps<Result> {
  const { space, pool } = given;
  const classes = Object.freeze(classesOf([...classesOf(dsel.y), ...given.classes]));
  const allLabels = classNumbers(dsel.y, classes);
  const pass = begin({ space, pool, classes });
  const unknown = new Set<Label>();
  const onUnknown = (label: Label) => unknown.add(label);
  const blockRows = Math.ceil(
    BLOCK_VOTES / (pool.size * (wantsProfiles ? classes.length : 1) + space.features.length),
  );
  for (let start = 0; start < dsel.rows.length && unknown.size === 0; start += blockRows) {
    const rows = dsel.rows.subarray(start, start + blockRows);
    const points = pointsIn(space, pickSamples(dsel.samples, rows));
    const source = { ...dsel.source, start, end: start + rows.length };
    const output = pool.ask({ kernel, source, points, classes, wantsProfiles, onUnknown });
    pass.add({ ...points, ...output }, pick(allLabels, rows), start);
    yield 0.5 + (0.49 * (start + rows.length)) / dsel.rows.length;
  }
  if (unknown.size === 0) return pass.finish();
  return yield* scanDsel(kernel, { ...given, classes: [...classes, ...unknown] }, dsel, wantsProfiles, begin);
}
