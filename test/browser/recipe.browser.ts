import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInProject, project } from "./support";

test("the page of the browser recipe answers as its form changes", async () => {
  execFileSync(process.execPath, ["--import", "tsx", "examples/browser/build.ts", join(project, "recipe")]);
  const page = await openInProject("recipe/index.html");
  const answer = () => page.textContent("output");
  await expect.poll(answer, { timeout: 10_000 }).toBe("late");
  await page.selectOption("select", "courier");
  await expect.poll(answer).toBe("on time");
});
