// Finds the boxes nearest to a cell, with the member's tree.

import { firstLanes, LANES, lanesWithin, measureUnit } from "../../lanes";
import { fillWords, floatAt, intAt, reserve, reserveWords, setFloat, setInt } from "../../workspace";
import { Member } from "../member";
import { MAX_LEVELS } from "../tree";
import { MOST_AXES } from "./layout";

const BUCKETS: i32 = 128;

@unmanaged
export class Survey {
  member: Member;
  /** The cell's upper and lower face on each axis. Measuring from that swapped range gives the gaps. */
  faces: usize;
  /** The boxes within this gap of the cell are found. */
  reach: f32;
  count: i32;
  /** Pairs of a gap and a box number: as found, and roughly nearest first. */
  found: usize;
  sorted: usize;
  scratch: usize;

  /** The bits order as the gaps do, and are quicker to compare. */
  gapBitsAt(rank: i32): i32 {
    return intAt(this.sorted, 2 * rank);
  }

  boxAt(rank: i32): i32 {
    return intAt(this.sorted, 2 * rank + 1);
  }
}

export function newSurvey(member: Member): Survey {
  const survey = changetype<Survey>(reserve(offsetof<Survey>()));
  survey.member = member;
  survey.faces = reserveWords(2 * MOST_AXES);
  for (let face = 0; face < 2 * MOST_AXES; face++)
    setFloat(survey.faces, face, face & 1 ? -Infinity : Infinity);
  survey.reach = 0.01;
  survey.found = reserveWords(member.count, 2);
  survey.sorted = reserveWords(member.count, 2);
  survey.scratch = reserveWords(MAX_LEVELS * LANES + BUCKETS);
  return survey;
}

function gather(survey: Survey, level: i32, block: i32, gaps: usize): void {
  const tree = survey.member.tree(0);
  const axes = survey.member.axes;
  measureUnit(tree.blocks(level) + usize(block) * tree.blockBytes(level, axes), survey.faces, axes, gaps);
  const used = firstLanes(tree.lanes(level) - block * LANES);
  for (let mask = used & lanesWithin(gaps, f32x4.splat(survey.reach)); mask !== 0; mask &= mask - 1) {
    const place = block * LANES + ctz(mask);
    if (level > 0) {
      gather(survey, level - 1, place, gaps + 64);
    } else {
      setFloat(survey.found, 2 * survey.count, floatAt(gaps, ctz(mask)));
      setInt(survey.found, 2 * survey.count++ + 1, intAt(tree.ids, place));
    }
  }
}

/** The address of the counter for a gap. Only a gap of 0 falls in the first bucket. */
function bucketOf(survey: Survey, index: i32, scale: f32): usize {
  return (
    survey.scratch +
    (usize(reinterpret<i32>(ceil(floatAt(survey.found, 2 * index) * scale) + 8388608) & 255) << 2)
  );
}

function sortRoughly(survey: Survey): void {
  const scale = f32(BUCKETS - 2) / survey.reach;
  fillWords(survey.scratch, BUCKETS, 0);
  for (let index = 0; index < survey.count; index++) {
    const bucket = bucketOf(survey, index, scale);
    store<i32>(bucket, load<i32>(bucket) + 1);
  }
  for (let bucket = 1; bucket < BUCKETS; bucket++)
    setInt(survey.scratch, bucket, intAt(survey.scratch, bucket) + intAt(survey.scratch, bucket - 1));
  for (let index = 0; index < survey.count; index++) {
    const bucket = bucketOf(survey, index, scale);
    const rank = load<i32>(bucket) - 1;
    store<i32>(bucket, rank);
    store<i64>(survey.sorted + (usize(rank) << 3), load<i64>(survey.found + (usize(index) << 3)));
  }
}

/** Widens the reach until it holds more than `wanted` boxes, or all that have any membership. */
export function surveyCell(survey: Survey, wanted: i32): void {
  const tree = survey.member.tree(0);
  for (; ; survey.reach *= 1.5) {
    survey.count = 0;
    for (let block = 0; block < tree.blockCount(tree.height); block++)
      gather(survey, tree.height, block, survey.scratch);
    if (survey.count > wanted || survey.reach >= 1) break;
  }
  sortRoughly(survey);
}
