import type { Column } from "../data/columns";
import { withoutPrivateCells } from "../data/held-rows";
import { BoxScorer } from "../fitted/box-scorer";
import type { Fitted } from "../fitted/classifier";
import type { Steps } from "../workers/steps";
import { storeBoxes } from "./boxes";
import { pack } from "./container";

/** A column that equals an earlier one is written as that one's number. */
function withoutRepeats(columns: readonly Column[]): (Column | number)[] {
  const firsts = new Map<string, number>();
  return columns.map((column, index) => {
    const text = JSON.stringify(column);
    const first = firsts.get(text);
    if (first === undefined) firsts.set(text, index);
    return first ?? column;
  });
}

export function* writeModel(
  kind: string,
  options: object,
  fitted: Fitted,
  hasKeptRows: boolean,
): Steps<Uint8Array> {
  const { encoder, classes, targetName, scorer } = fitted;
  const { names, columns } = encoder;
  const members: object[] = [];
  for (const boxes of scorer instanceof BoxScorer ? scorer.members : []) {
    members.push(storeBoxes(boxes));
    yield;
  }
  const held = fitted.held && hasKeptRows ? withoutPrivateCells(fitted.held, columns) : undefined;
  return pack({
    kind,
    options,
    classes,
    targetName,
    names,
    columns: withoutRepeats(columns),
    held,
    scorer: { ...fitted.scorer.store(hasKeptRows), members: members.length > 0 ? members : undefined },
  });
}
