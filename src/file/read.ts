import * as v from "valibot";
import { Encoder } from "../data/columns";
import { MAX_CLASSES, MAX_COLUMNS, MAX_COORDINATE, MAX_ESTIMATORS } from "../limits";
import type { Fitted } from "../model/classifier";
import { NearestBox, PlainVote } from "../model/scorers";
import { restoreBoxes, storedBoxes } from "./boxes";
import { corrupt, unpack } from "./container";

const finite = v.pipe(v.number(), v.finite());
const label = v.union([v.string(), finite, v.boolean()]);
const coordinate = v.pipe(v.number(), v.minValue(-MAX_COORDINATE), v.maxValue(MAX_COORDINATE));

function listOf<Item extends v.GenericSchema>(item: Item, least: number, most = Infinity) {
  return v.pipe(v.array(item), v.minLength(least), v.maxLength(most));
}

const column = v.variant("kind", [
  v.pipe(
    v.object({
      kind: v.literal("number"),
      knots: listOf(finite, 2),
      levels: listOf(coordinate, 2),
      mayBeAbsent: v.boolean(),
    }),
    v.check(
      ({ knots, levels }) =>
        knots.length === levels.length && knots.every((knot, at) => at === 0 || knot / 2 > knots[at - 1] / 2),
      "the knots of a scale must ascend and have one level each",
    ),
  ),
  v.object({
    kind: v.literal("category"),
    categories: listOf(v.union([v.string(), v.boolean()]), 1),
    mayBeAbsent: v.boolean(),
  }),
  v.object({
    kind: v.literal("ignored"),
    reason: v.picklist(["constant", "empty", "identifier", "free text"]),
  }),
]);

const document = v.object({
  kind: v.string(),
  options: v.record(v.string(), v.unknown()),
  classes: listOf(label, 1, MAX_CLASSES),
  targetName: v.nullable(v.string()),
  names: v.nullable(v.array(v.string())),
  columns: listOf(column, 1, MAX_COLUMNS),
  scorer: v.variant("kind", [
    v.object({ kind: v.literal("nearest box"), members: listOf(storedBoxes, 1, 1) }),
    v.object({ kind: v.literal("plain vote"), members: listOf(storedBoxes, 1, MAX_ESTIMATORS) }),
  ]),
});

export interface StoredModel {
  readonly kind: string;
  readonly options: Record<string, unknown>;
  readonly fitted: Fitted;
}

export function readModel(bytes: unknown): StoredModel {
  const parsed = v.safeParse(document, unpack(bytes), { abortEarly: true });
  if (!parsed.success)
    throw corrupt(`${v.getDotPath(parsed.issues[0]) ?? "its document"}: ${parsed.issues[0].message}`);
  const { kind, options, classes, targetName, names, columns, scorer: stored } = parsed.output;
  if (names && names.length !== columns.length)
    throw corrupt(`it has ${names.length} names for ${columns.length} columns`);
  const members = stored.members.map((boxes) => restoreBoxes(boxes, columns, classes.length));
  const scorer = new (stored.kind === "nearest box" ? NearestBox : PlainVote)(members, classes.length);
  return {
    kind,
    options,
    fitted: { encoder: new Encoder(columns, names), classes: Object.freeze(classes), targetName, scorer },
  };
}
