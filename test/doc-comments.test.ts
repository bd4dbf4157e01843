import { relative } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ENTRIES = ["src/index.ts", "src/predict.ts", "src/reasons.ts", "src/csv/index.ts"];
const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const program = ts.createProgram(ENTRIES, ts.parseJsonConfigFileContent(config, ts.sys, ".").options);
const checker = program.getTypeChecker();

const fileOf = (symbol) => relative(".", symbol.declarations[0].getSourceFile().fileName);
const isOwn = (symbol) => symbol.declarations?.length > 0 && fileOf(symbol).startsWith("src");
const isPublic = (symbol) =>
  !/^(__@|#)/.test(symbol.name) &&
  !(ts.getCombinedModifierFlags(symbol.declarations[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier);

function propertiesOf(type) {
  return type.isUnion() ? type.types.flatMap(propertiesOf) : type.getProperties();
}

/** The members of a class or type, and the fields of the options that a function or constructor takes. */
function membersOf(symbol) {
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const members = propertiesOf(declared).filter((own) => isOwn(own) && isPublic(own));
  const options = [symbol, ...members]
    .map((callable) => checker.getTypeOfSymbol(callable))
    .flatMap((type) => [...type.getCallSignatures(), ...type.getConstructSignatures()])
    .flatMap(({ parameters }) => parameters.filter(({ name }) => name === "options"))
    .flatMap((parameter) => propertiesOf(checker.getTypeOfSymbol(parameter)));
  return [...members, ...options.filter(isOwn)];
}

test.each(ENTRIES)("every export of %s, with its members and options, has a doc comment", (entry) => {
  const exported = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol));
  const members = exported.flatMap(membersOf);
  expect(members.length).toBeGreaterThan(10);

  const missing = [...exported, ...members]
    .filter((symbol) => symbol.getDocumentationComment(checker).length === 0)
    .map((symbol) => {
      const [node] = symbol.declarations;
      const { line } = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
      return `${fileOf(symbol)}:${line + 1} ${symbol.name}`;
    });
  expect([...new Set(missing)].sort()).toEqual([]);
});
