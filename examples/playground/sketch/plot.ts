// Paints regions, boxes and points. The plot is the unit square, with y upwards.

import type { Rectangle } from "./layers";
import type { Regions } from "./regions";
import type { Point } from "./shapes";

export const CLASSES = [
  { name: "Blue", rgb: [47, 111, 237] },
  { name: "Orange", rgb: [240, 116, 42] },
  { name: "Teal", rgb: [20, 163, 139] },
  { name: "Plum", rgb: [178, 74, 196] },
];

const REGION_ALPHA = 40;
const BOX_OPACITY = 0.17;

export function colourOf(label: number, opacity = 1): string {
  return `rgb(${CLASSES[label].rgb.join(" ")} / ${opacity})`;
}

export function regionImage({ side, labels }: Regions): HTMLCanvasElement {
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(
    Uint8Array.from(CLASSES.flatMap(({ rgb }) => [...rgb, REGION_ALPHA])).buffer,
  );
  // A tie has no colour, and stays clear.
  new Uint32Array(image.data.buffer).set(Uint32Array.from(labels, (label) => pixels[label] ?? 0));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export interface Scene {
  readonly points: readonly Point[];
  /** The places in `points` of those that the model gets wrong. */
  readonly mistakes: ReadonlySet<number>;
  readonly boxes: readonly Rectangle[];
  readonly regions: CanvasImageSource | null;
}

type Pen = CanvasRenderingContext2D;

/** A box that would hide behind its own point is drawn just large enough to show around it. */
function paintBox(pen: Pen, { label, strength, x, y }: Rectangle, side: number, radius: number): void {
  const sides = [x, y].map(([from, to]) => (to - from) * side);
  const least = Math.max(...sides) < 2 * radius ? 3.6 * radius : 0;
  const [width, height] = sides.map((length) => Math.max(length, least));
  pen.fillStyle = colourOf(label, BOX_OPACITY * strength);
  pen.strokeStyle = colourOf(label, 0.9);
  pen.beginPath();
  pen.rect(((x[0] + x[1]) * side - width) / 2, ((2 - y[0] - y[1]) * side - height) / 2, width, height);
  pen.fill();
  pen.stroke();
}

function paintDot(pen: Pen, x: number, y: number, radius: number): void {
  pen.lineWidth = 0.9 * devicePixelRatio;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}

function paintCross(pen: Pen, x: number, y: number, radius: number): void {
  pen.lineWidth = 2 * devicePixelRatio;
  pen.beginPath();
  for (const slope of [-1, 1]) {
    pen.moveTo(x - radius, y - slope * radius);
    pen.lineTo(x + radius, y + slope * radius);
  }
  pen.stroke();
}

export function paint(canvas: HTMLCanvasElement, { points, mistakes, boxes, regions }: Scene): void {
  const side = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.width = canvas.height = side;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  if (regions) pen.drawImage(regions, 0, 0, side, side);
  const radius = Math.max(2.5 * devicePixelRatio, side / 170);
  pen.lineWidth = 1.25 * devicePixelRatio;
  for (const box of boxes) paintBox(pen, box, side, radius);
  const paper = getComputedStyle(canvas).backgroundColor;
  for (const [place, { x, y, label }] of points.entries()) {
    const isWrong = mistakes.has(place);
    pen.fillStyle = colourOf(label);
    pen.strokeStyle = isWrong ? colourOf(label) : paper;
    (isWrong ? paintCross : paintDot)(pen, x * side, (1 - y) * side, radius);
  }
}
