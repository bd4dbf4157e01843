// Demšar's diagram (2006) for the Bonferroni-Dunn test: mean ranks on an axis, and a bar around the control.

import type { BonferroniDunnResult } from "../../../src/index";
import { COLOURS, INK, line, picture, text } from "./shapes";

const WIDTH = 820;
const LABEL_WIDTH = 220;
const AXIS_Y = 66;
const ROW_HEIGHT = 20;

/** The control is the first method. */
export function criticalDifferenceDiagram(
  title: string,
  methods: readonly string[],
  { meanRanks, criticalDifference, differs }: BonferroniDunnResult,
): string {
  const count = methods.length;
  const xOf = (rank: number) =>
    LABEL_WIDTH + ((Math.min(count, Math.max(1, rank)) - 1) / (count - 1)) * (WIDTH - 2 * LABEL_WIDTH);
  const onAxis = (rank: number, drop = 0) => ({ x: xOf(rank), y: AXIS_Y + drop });
  const ticks = methods.flatMap((_, at) => [
    line([onAxis(at + 1), onAxis(at + 1, -6)]),
    text(onAxis(at + 1, -16), String(at + 1)),
  ]);
  const rows = Math.ceil(count / 2);
  const order = [...methods.keys()].sort((a, b) => meanRanks[a] - meanRanks[b]);
  const labels = order.flatMap((method, place) => {
    const [rank, isLeft] = [meanRanks[method], place < rows];
    const elbow = onAxis(rank, ROW_HEIGHT * (1.5 + (isLeft ? place : count - 1 - place)));
    const outside = (gap: number) => ({
      x: isLeft ? LABEL_WIDTH - gap : WIDTH - LABEL_WIDTH + gap,
      y: elbow.y,
    });
    const fill = differs[method] ? INK : COLOURS[0];
    return [
      line([onAxis(rank), elbow, outside(10)], fill),
      text(outside(15), `${methods[method]} (${rank.toFixed(2)})`, isLeft ? "end" : "start", { fill }),
    ];
  });
  const bar = [-1, 1].map((side) => onAxis(meanRanks[0] + side * criticalDifference));
  const captionY = AXIS_Y + ROW_HEIGHT * (rows + 2);
  const caption = `Methods under the bar are within the critical difference, ${criticalDifference.toFixed(2)}, of ${methods[0]}`;
  return picture(title, WIDTH, captionY + ROW_HEIGHT, [
    line([onAxis(1), onAxis(count)]),
    ...ticks,
    ...labels,
    line(bar, COLOURS[0], 5),
    text({ x: WIDTH / 2, y: captionY }, caption),
  ]);
}
