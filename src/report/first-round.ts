// The first round of a model's boosted boxes, as a table.

import { plural } from "../core/errors";
import { percent } from "../core/wording";
import type { BoostedHyperboxes } from "../index";
import { type Colours, colouredLabel } from "./drawing";
import { type Markup, section, table } from "./markup";

const MOST_BOXES = 12;

export function firstRoundSection(model: BoostedHyperboxes, colours: Colours): Markup {
  const boxes = model.roundBoxes(0).toSorted((a, b) => b.share - a.share);
  const rows = boxes.slice(0, MOST_BOXES).map(({ rule, values, share }, at) => {
    const [best, second] = values.toSorted((a, b) => b - a);
    const favoured = best > second ? colouredLabel(model.classes[values.indexOf(best)], colours) : "–";
    return [at + 1, rule, favoured, (best - second).toFixed(3), percent(share)];
  });
  const part = rows.length < boxes.length ? `the ${rows.length} largest of the ${boxes.length}` : "the";
  const lead =
    `The model has ${plural(model.roundCount, "round")} of boosted boxes, and a row lies in one box of each. ` +
    `These are ${part} boxes of the first round. Each moves the log-odds towards one class, by its lead over ` +
    "the next. The shares of the training rows are approximate.";
  return section("Boxes", lead, table("rules", ["", "box", "favours", "lead", "rows"], rows));
}
