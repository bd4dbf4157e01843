import * as v from "valibot";
import { MAX_CLASSES, MAX_COLUMNS, MAX_COORDINATE } from "../core/limits";
import { Encoder } from "../data/columns";
import type { Label } from "../data/labels";
import { arrayOf, between, demand, finite, label } from "../file/checks";
import { corrupt, unpack } from "../file/container";
import type { PoolMember } from "../models/selection/fitted/outside-pool";
import { restoreScorer, storedScorer } from "../models/weighted/fitted/format";
import type { Fitted } from "./classifier";

const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);

const column = v.variant("kind", [
  v.pipe(
    v.object({
      kind: v.literal("number"),
      knots: v.array(finite),
      levels: v.array(coordinate),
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
    categories: arrayOf(v.union([v.string(), v.boolean()]), 1),
    mayBeAbsent: v.boolean(),
  }),
  v.object({
    kind: v.literal("ignored"),
    reason: v.picklist(["constant", "empty", "identifier", "free text"]),
    value: v.optional(label),
  }),
]);

/** As in `readLabels`, null passes as one more class. */
const classOrNone = v.nullable(label) as v.GenericSchema<Label>;

const document = v.object({
  kind: v.string(),
  options: v.record(v.string(), v.unknown()),
  classes: arrayOf(classOrNone, 1, MAX_CLASSES),
  targetName: v.nullable(v.string()),
  names: v.nullable(v.array(v.string())),
  columns: arrayOf(v.union([v.number(), column]), 1, MAX_COLUMNS),
  held: v.optional(
    v.object({
      X: v.array(v.array(v.nullable(label))),
      y: v.array(classOrNone),
      fittedRows: finite,
      takesNewKeys: v.optional(v.boolean()),
    }),
  ),
  scorer: storedScorer,
});

export interface StoredModel {
  readonly kind: string;
  readonly options: Record<string, unknown>;
  readonly fitted: Fitted;
}

export function readModel(bytes: unknown, outside?: readonly PoolMember[], isNested = false): StoredModel {
  const parsed = v.safeParse(document, unpack(bytes), { abortEarly: true });
  if (!parsed.success)
    throw corrupt(`${v.getDotPath(parsed.issues[0]) ?? "its document"}: ${parsed.issues[0].message}`);
  const { kind, options, classes, targetName, names, held, scorer: stored } = parsed.output;
  const columns = parsed.output.columns.map((entry, _, all) => {
    const found = typeof entry === "number" ? all[entry] : entry;
    demand(typeof found === "object", "columns");
    return found;
  });
  if (names && names.length !== columns.length)
    throw corrupt(`it has ${names.length} names for ${columns.length} columns`);
  demand(!(isNested && "pool" in stored), "pool");
  const scorer = restoreScorer(stored, {
    columns,
    classes,
    outside,
    open: (file) => readModel(file, undefined, true).fitted,
  });
  return {
    kind,
    options,
    fitted: {
      encoder: new Encoder(columns, names),
      classes: Object.freeze(classes),
      targetName,
      scorer,
      held,
    },
  };
}
