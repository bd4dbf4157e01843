export const INK = "#222";
export const FAINT = "#ddd";
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
export const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

export interface Point {
  readonly x: number;
  readonly y: number;
}

type Attributes = Record<string, string | number>;

export function element(tag: string, attributes: Attributes, content = ""): string {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => `${name}="${typeof value === "number" ? Number(value.toFixed(1)) : value}"`,
  );
  return `<${[tag, ...pairs].join(" ")}>${content}</${tag}>`;
}

const escaped = (words: string) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function text(at: Point, words: string, anchor = "middle", attributes: Attributes = {}): string {
  return element(
    "text",
    { ...at, dy: "0.35em", "text-anchor": anchor, fill: INK, ...attributes },
    escaped(words),
  );
}

export function line(points: readonly Point[], stroke = INK, width = 1): string {
  const path = points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  return element("polyline", { points: path, fill: "none", stroke, "stroke-width": width });
}

export function dot({ x, y }: Point, fill: string): string {
  return element("circle", { cx: x, cy: y, r: 3.5, fill });
}

/** The white ground keeps it legible on a dark page. */
export function picture(title: string, width: number, height: number, shapes: readonly string[]): string {
  const content = [
    element("title", {}, escaped(title)),
    element("rect", { width, height, fill: "#fff" }),
    text({ x: width / 2, y: 18 }, title, "middle", { "font-weight": "bold" }),
    ...shapes,
  ];
  const frame = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}` };
  return `${element("svg", { ...frame, "font-family": "sans-serif", "font-size": 13 }, `\n${content.join("\n")}\n`)}\n`;
}
