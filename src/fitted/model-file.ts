// The part of a model file that all kinds of model share. docs/model-file.md describes it.

import * as v from "valibot";
import { MAX_CLASSES } from "../core/limits";
import { Encoder } from "../data/columns";
import { withoutPrivateCells } from "../data/held-rows";
import type { Label } from "../data/labels";
import { DATE_ORDERS, DECIMAL_MARKS, type Notation } from "../data/notation";
import { arrayOf, cell, fields, finite, label, parse } from "../file/checks";
import { readColumns, storedColumns, writeColumns } from "../file/columns";
import { pack, unpack } from "../file/container";
import type { Steps } from "../workers/steps";
import type { PoolMember } from "./load-options";
import { readNovelty, storedNovelty, writeNovelty } from "./novelty-model";
import type { Fitted, Scorer } from "./scorer";

/** As in `readLabels`, null passes as one more class. */
const classOrNone = v.nullable(label) as v.GenericSchema<Label>;

const document = v.object({
  kind: v.string(),
  options: v.record(v.string(), v.unknown()),
  classes: arrayOf(classOrNone, 1, MAX_CLASSES),
  targetName: v.nullable(v.string()),
  decimal: v.optional(v.picklist(DECIMAL_MARKS)),
  dateOrder: v.optional(v.picklist(DATE_ORDERS)),
  names: v.nullable(v.array(v.string())),
  columns: storedColumns,
  held: v.optional(
    v.object({
      X: v.array(v.array(cell)),
      y: v.array(classOrNone),
      fittedRows: finite,
      takesNewKeys: v.optional(v.boolean()),
    }),
  ),
  novelty: v.optional(storedNovelty),
  scorer: v.looseObject({ kind: v.string() }),
  stream: v.optional(v.unknown()),
});

/** A file whose scorer has not been read yet. Each kind of model reads and writes its own. */
export interface ModelFile
  extends Pick<Fitted, "classes" | "targetName" | "held" | "novelty">,
    Notation,
    Pick<Encoder, "names" | "columns"> {
  readonly kind: string;
  readonly options: Record<string, unknown>;
  readonly scorer: { readonly kind: string; readonly [field: string]: unknown };
  readonly stream?: unknown;
  /** The members of an outside pool, which no file holds, if `load` was given any. */
  readonly outside?: readonly PoolMember[];
}

export type ScorerReader<Core extends Scorer> = (file: ModelFile) => Core;

export function openFile(source: unknown, outside?: readonly PoolMember[]): ModelFile {
  const stored = parse(document, unpack(source), "");
  const read = readColumns(stored.columns, stored.names);
  return { ...stored, columns: read, novelty: stored.novelty && readNovelty(stored.novelty, read), outside };
}

export function readFitted<Core extends Scorer>(file: ModelFile, read: ScorerReader<Core>): Fitted<Core> {
  const { columns, names, classes, targetName, held, novelty, decimal, dateOrder } = file;
  Object.freeze(classes);
  const notation = { decimal, dateOrder };
  return {
    encoder: new Encoder(columns, names),
    classes,
    targetName,
    notation,
    scorer: read(file),
    held,
    novelty,
  };
}

export function* writeModel<Core extends Scorer>(
  kind: string,
  options: object,
  fitted: Fitted<Core>,
  format: { write(scorer: Core): Steps<object> },
  { hasKeptRows = false, stream }: { hasKeptRows?: boolean; stream?: object } = {},
): Steps<Uint8Array<ArrayBuffer>> {
  const { encoder, classes, targetName } = fitted;
  const { names, columns } = encoder;
  const rows = hasKeptRows ? fitted.held : undefined;
  const held = rows && fields(withoutPrivateCells(rows, columns), "X", "y", "fittedRows", "takesNewKeys");
  const scorer = yield* format.write(fitted.scorer);
  const { decimal, dateOrder } = fitted.notation ?? {};
  return pack({
    kind,
    options,
    classes,
    targetName,
    decimal,
    dateOrder,
    names,
    columns: writeColumns(columns),
    held,
    novelty: fitted.novelty && writeNovelty(fitted.novelty),
    scorer,
    stream,
  });
}
