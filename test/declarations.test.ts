import ts from "typescript";
import { expect, test } from "vitest";

test("the built declarations compile without skipLibCheck", () => {
  const files = ["index", "predict", "reasons", "csv"].flatMap((name) => [
    `dist/${name}.d.ts`,
    `dist/${name}.d.cts`,
  ]);
  const program = ts.createProgram(files, {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    types: [],
    skipDefaultLibCheck: true,
  });
  const problems = ts.getPreEmitDiagnostics(program);
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
});
