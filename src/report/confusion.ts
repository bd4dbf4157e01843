// The confusion matrix as a shaded table, whose cells grow with their counts and which scrolls on a phone.

import { sum } from "../core/arrays";
import { countText, labelText } from "../core/wording";
import { ACCENT, textWidth, WARNING } from "./drawing";
import type { Scores } from "./findings";
import { html, type Markup, section } from "./markup";

const MOST_CLASSES = 30;
/** Headings that are wider than this together are written upright. */
const LEVEL_HEADINGS_WIDTH = 190;
const SHORT_NAME = 3;
/** Above this many classes the cells are set tight. */
const FEW_CLASSES = 8;
/** Dark text stays readable up to this. */
const MOST_OPACITY = 0.62;

function cell(count: number, share: number, isRight: boolean): Markup {
  if (count === 0) return html`<td></td>`;
  const alpha = Math.round(255 * MOST_OPACITY * (0.08 + 0.92 * Math.sqrt(share)));
  const colour = (isRight ? ACCENT : WARNING) + alpha.toString(16).padStart(2, "0");
  return html`<td style="background:${colour}">${countText(count)}</td>`;
}

export function confusionSection({ confusionMatrix: { classes, counts }, classScores }: Scores): Markup {
  const shown = [...classScores.keys()]
    .sort((a, b) => classScores[b].support - classScores[a].support)
    .slice(0, MOST_CLASSES)
    .sort((a, b) => a - b);
  const names = shown.map((at) => labelText(classes[at]));
  const isUpright =
    names.some(({ length }) => length > SHORT_NAME) && sum(names.map(textWidth)) > LEVEL_HEADINGS_WIDTH;
  const rows = shown.map((actual, at) => {
    const total = sum(counts[actual]);
    const cells = shown.map((predicted) =>
      cell(counts[actual][predicted], counts[actual][predicted] / total, actual === predicted),
    );
    return html`<tr><th scope="row">${names[at]}</th>${cells}</tr>`;
  });
  const kind = `matrix${isUpright ? " upright" : ""}${shown.length > FEW_CLASSES ? " tight" : ""}`;
  const matrix = html`<div class="scrolls" tabindex="0"><table class="${kind}">
<thead><tr><th></th>${names.map((name) => html`<th scope="col"><span>${name}</span></th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
  const part = shown.length < classes.length ? ` Only the ${shown.length} largest classes are shown.` : "";
  const scrolling = shown.length > FEW_CLASSES ? " On a narrow screen the table scrolls sideways." : "";
  const lead = `Each line is a true class, and each column a predicted one. Blue cells are right, and darker cells hold more of their line.${part}${scrolling}`;
  return section("Confusion matrix", lead, matrix);
}
