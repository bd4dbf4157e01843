// Holds the table and its model. The page is sent only what it shows, so no size of file can freeze it.

import type { Cell } from "hyperboxes";
import type { CsvTable, ReadOptions, TableOptions } from "hyperboxes/csv";
import { answerCalls, type Report } from "../../remote";
import type { ModelName } from "../settings";
import { describeTable, previewColumns, readingsOf, readTable } from "./reading";
import { answerFor, fieldsOf } from "./rows";
import { scoreOnHeldOutRows, type TableModel, trainOnAllRows } from "./training";

// The page calls `read` before `train`, and `train` before `rowAt` and `answer`.
let table: CsvTable;
let model: TableModel;

const functions = {
  preview: ({ file, format }: { file: File; format: ReadOptions }) => previewColumns(file, format),

  async read({ file, options }: { file: File; options: TableOptions }, report: Report) {
    table = await readTable(file, options, report);
    return describeTable(table);
  },

  async train(name: ModelName, report: Report) {
    const scores = await scoreOnHeldOutRows(table, name, report);
    const trained = await trainOnAllRows(table, name, report);
    model = trained.model;
    return {
      name,
      scores,
      target: table.columns.find(({ role }) => role === "target")?.name ?? "",
      rows: table.rowCount,
      fitMs: trained.fitMs,
      boxCount: model.boxCount,
      parts: "parts" in model ? model.parts : null,
      file: new Blob([model.save().slice()]),
      readings: readingsOf(table, model.columns),
      leaks: model.columns.filter(({ givesLabel }) => givesLabel).map(({ name }) => name),
      fields: fieldsOf(table, model, scores.importances),
    };
  },

  rowAt: (row: number) => ({ cells: table.row(row), label: table.y[row], line: table.lineOf(row) }),

  answer: (cells: Cell[]) => answerFor(model, cells),
};

export type TableFunctions = typeof functions;
export type Trained = Awaited<ReturnType<TableFunctions["train"]>>;

answerCalls(functions);
