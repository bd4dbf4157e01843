import type { Fitted } from "../model/classifier";
import { storeBoxes } from "./boxes";
import { pack } from "./container";

export function writeModel(
  kind: string,
  options: object,
  { encoder, classes, targetName, scorer }: Fitted,
): Uint8Array {
  const { names, columns } = encoder;
  const members = scorer.members.map(storeBoxes);
  return pack({ kind, options, classes, targetName, names, columns, scorer: { ...scorer.store(), members } });
}
