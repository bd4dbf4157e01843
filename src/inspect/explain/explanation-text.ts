// Explanations as a few lines for people.

import { plural } from "../../core/errors";
import { differenceText, labelText, nameOf, percent, valueText } from "../../core/wording";
import type { Label } from "../../data/labels";
import type { Explanation, MemberBox } from "./explanation";
import type { ComparedExtent, NearBox } from "./near-box";

const MOST_FEATURES = 5;
const MOST_MISSES = 3;
/** Smaller effects would print as 0.0. */
const LEAST_EFFECT = 0.0005;

interface Answer extends Pick<Explanation, "label" | "rival"> {
  readonly classes: readonly { readonly label: Label; readonly probability: number }[];
}

export function answerLine({ label, rival, classes }: Answer): string {
  const probabilityOf = (wanted: Answer["rival"]) =>
    classes.find((entry) => entry.label === wanted)?.probability ?? 0;
  const named = (wanted: Answer["rival"]) => `${labelText(wanted)} (${percent(probabilityOf(wanted))})`;
  const order = probabilityOf(label) < probabilityOf(rival) ? "behind" : "ahead of";
  return classes.length > 1 ? `${named(label)}, ${order} ${named(rival)}` : named(label);
}

function missText(extent: ComparedExtent): string {
  const { outsideBy, value } = extent;
  const cell = `${nameOf(extent)} = ${valueText(value, extent)}`;
  const [below, above] = typeof extent.part === "string" ? ["early", "late"] : ["low", "high"];
  return outsideBy
    ? `${cell} is ${differenceText(outsideBy, extent)} too ${outsideBy < 0 ? below : above}`
    : cell;
}

export function positionText({ extents }: NearBox): string {
  const misses = extents.filter(({ gap }) => gap > 0).sort((a, b) => b.gap - a.gap);
  if (misses.length === 0) return "the row is inside";
  const more = misses.length > MOST_MISSES ? ` and ${misses.length - MOST_MISSES} more` : "";
  return `the row is outside: ${misses.slice(0, MOST_MISSES).map(missText).join(", ")}${more}`;
}

function boxLines(box: MemberBox): string[] {
  return [`  ${box.rule}: ${labelText(box.label)}, ${plural(box.count, "row")}`, `    ${positionText(box)}`];
}

export function noveltyLine({
  novelty: { distance, place },
  noveltyShare,
}: Pick<Explanation, "novelty" | "noveltyShare">): string {
  const gap = `${distance.toFixed(2)}${place ? ` (${nameOf(place)})` : ""}`;
  if (noveltyShare === null) return `Novelty: ${gap}`;
  return `Novelty: farther out than ${percent(noveltyShare)} of ordinary rows${place ? `; largest gap ${gap}` : ""}`;
}

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
}

export function effectLines(features: Explanation["features"]): string[] {
  const effects = features
    .filter(({ effect }) => Math.abs(effect) >= LEAST_EFFECT)
    .slice(0, MOST_FEATURES)
    .map(({ effect, value, ...place }) => {
      const points = `${effect > 0 ? "+" : ""}${(100 * effect).toFixed(1)}`;
      return `  ${points.padStart(5)}  ${nameOf(place)} = ${valueText(value, place)}`;
    });
  return section("Columns that mattered, in points of probability:", effects);
}

export function memberBoxLines(
  title: string,
  boxes: readonly MemberBox[],
  rivalBox: MemberBox | null,
): string[] {
  return [
    ...section(title, boxes.flatMap(boxLines)),
    ...section("Rival's box:", rivalBox ? boxLines(rivalBox) : []),
  ];
}

export function explanationText(facts: Omit<Explanation, "text">): string {
  return [
    answerLine(facts),
    ...memberBoxLines("Deciding boxes:", facts.boxes, facts.rivalBox),
    ...effectLines(facts.features),
    noveltyLine(facts),
  ].join("\n");
}
