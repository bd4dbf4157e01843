import { lanesWithin, measureSimpson, nearestLane } from "../core/lanes";
import { clearRanking, listRanking, offer, rankingLimit } from "../core/ranking";
import { intAt, mark, release, reserveWords } from "../core/workspace";
import { Editor, useTrees } from "./editor";
import { Node } from "./forest";

function searchBySum(editor: Editor, node: Node, ranking: usize, k: i32, distances: usize): void {
  measureSimpson(node.block, editor.sample, editor.axes, editor.gamma, distances);
  let mask = node.used & lanesWithin(distances, rankingLimit(ranking, k));
  while (mask !== 0) {
    const lane = nearestLane(distances, mask);
    if (node.isLeaf) offer(ranking, k, intAt(distances, lane), node.entry(lane));
    else searchBySum(editor, node.child(lane), ranking, k, distances + 64);
    mask &= ~(1 << lane) & lanesWithin(distances, rankingLimit(ranking, k));
  }
}

/** Lists the class's `k` boxes of highest Simpson membership in `foundBoxes`, and returns their number. */
export function nearestBySum(editor: Editor, sample: i32, label: i32, k: i32): i32 {
  useTrees(editor);
  const position = mark();
  const ranking = reserveWords(k, 2);
  clearRanking(ranking, k);
  editor.sample = editor.sampleAt(sample);
  searchBySum(editor, editor.forest.root(label), ranking, k, editor.distances);
  release(position);
  return listRanking(ranking, k, editor.forest.found);
}
