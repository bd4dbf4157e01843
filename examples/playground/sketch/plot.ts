// Paints regions, boxes and points. The plot is the unit square, with y upwards.

import type { Box } from "hyperboxes";
import type { Point } from "./shapes";
import type { Regions } from "./study";

export const CLASSES = [
  { name: "Blue", rgb: [47, 111, 237] },
  { name: "Orange", rgb: [240, 116, 42] },
  { name: "Teal", rgb: [20, 163, 139] },
  { name: "Plum", rgb: [178, 74, 196] },
];

const REGION_ALPHA = 40;

export function colourOf(label: number, opacity = 1): string {
  return `rgb(${CLASSES[label].rgb.join(" ")} / ${opacity})`;
}

export function regionImage({ side, labels }: Regions): HTMLCanvasElement {
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(
    Uint8Array.from(CLASSES.flatMap(({ rgb }) => [...rgb, REGION_ALPHA])).buffer,
  );
  new Uint32Array(image.data.buffer).set(labels.map((label) => pixels[label]));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** A member that does not use an axis spans all of it. */
function spanOf({ extents }: Box, axis: number): [number, number] {
  const extent = extents.find(({ column }) => column === axis);
  return extent && "lower" in extent ? [extent.lower, extent.upper] : [0, 1];
}

export interface Scene {
  readonly points: readonly Point[];
  readonly boxes: readonly Box[];
  readonly regions: CanvasImageSource | null;
}

export function paint(canvas: HTMLCanvasElement, { points, boxes, regions }: Scene): void {
  const side = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.width = canvas.height = side;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  if (regions) pen.drawImage(regions, 0, 0, side, side);
  pen.lineWidth = 1.25 * devicePixelRatio;
  for (const box of boxes) {
    const [[left, right], [bottom, top]] = [spanOf(box, 0), spanOf(box, 1)];
    pen.fillStyle = colourOf(Number(box.label), 0.17);
    pen.strokeStyle = colourOf(Number(box.label), 0.9);
    pen.beginPath();
    pen.rect(left * side, (1 - top) * side, (right - left) * side, (top - bottom) * side);
    pen.fill();
    pen.stroke();
  }
  pen.lineWidth = 0.9 * devicePixelRatio;
  pen.strokeStyle = getComputedStyle(canvas.parentElement ?? canvas).backgroundColor;
  for (const { x, y, label } of points) {
    pen.fillStyle = colourOf(label);
    pen.beginPath();
    pen.arc(x * side, (1 - y) * side, Math.max(3 * devicePixelRatio, side / 170), 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
}
