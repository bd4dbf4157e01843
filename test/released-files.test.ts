// Files written by format 1. They are never written again: every later release must open them whole.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load } from "../src/index";
import { BACKENDS } from "./support/backends";

const folder = new URL("released/format-1/", import.meta.url);
const { rows, labels, models } = JSON.parse(readFileSync(new URL("expected.json", folder), "utf8"));

test.each(Object.entries(models))(
  "%s of format 1 opens whole",
  (name, { kind, options, boxCount, probabilities }) => {
    for (const backend of BACKENDS) {
      const model = load(readFileSync(new URL(`${name}.hbx`, folder)), { backend });
      expect(model).toMatchObject({ kind, options, boxCount, targetName: "fruit" });
      expect(model.predictProba(rows)).toEqual(probabilities);
      if (model.partialFit) expect(model.partialFit(rows, labels).classes).toContain("quince");
    }
  },
);
