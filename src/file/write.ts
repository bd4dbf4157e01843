import { BoxScorer } from "../model/box-scorer";
import type { Fitted } from "../model/classifier";
import { storeBoxes } from "./boxes";
import { pack } from "./container";

export function writeModel(
  kind: string,
  options: object,
  { encoder, classes, targetName, scorer }: Fitted,
): Uint8Array {
  const { names, columns } = encoder;
  const stored = scorer.store();
  const members = scorer instanceof BoxScorer ? scorer.members.map(storeBoxes) : undefined;
  return pack({ kind, options, classes, targetName, names, columns, scorer: { ...stored, members } });
}
