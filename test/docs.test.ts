import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const examples = pages.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code], at) => ({
    name: `${page}, example ${at + 1}`,
    code,
  })),
);

test("the pages have examples", () => {
  expect(examples.length).toBeGreaterThan(10);
});

// A comment after console.log is what it prints. The package can import itself by name.
test.each(examples)("$name runs, and prints what it says", ({ code }) => {
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", code], {
    encoding: "utf8",
  }).split("\n");
  const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
  expect(printed).toEqual(expect.arrayContaining(promised));
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  Array.from(readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the links of %s lead to headings", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)\)/g)];
  const broken = links.filter(
    ([, target, anchor]) => !anchorsOf(target ? join(dirname(page), target) : page).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  const [, manual] = readFileSync("README.md", "utf8").split("## Manual");
  expect(pages.slice(1).filter((page) => !manual.includes(`](${page})`))).toEqual([]);
});

test.each(pages)("the links of %s lead to files", (page) => {
  const targets = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
