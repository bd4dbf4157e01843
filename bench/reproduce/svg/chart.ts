import { COLOURS, dot, FAINT, INK, line, type Point, picture, text } from "./shapes";

export interface Chart {
  readonly title: string;
  readonly xTitle: string;
  readonly yTitle: string;
  /** Points whose y is NaN are left out. */
  readonly series: readonly { readonly label: string; readonly points: readonly Point[] }[];
  readonly hasLines?: boolean;
  readonly isLogX?: boolean;
}

const [WIDTH, HEIGHT] = [820, 380];
const [LEFT, RIGHT, TOP, BOTTOM] = [70, 580, 40, 325];
const MOST_STEPS = 8;

/** Round values that enclose all of `values`. */
function ticksAround(values: readonly number[], leastStep: number): number[] {
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((greatest - least) / MOST_STEPS, leastStep);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(greatest / step) - first);
  return Array.from({ length: steps + 1 }, (_, at) => Number(((first + at) * step).toPrecision(6)));
}

function axis(values: readonly number[], from: number, to: number, isLog = false) {
  const warp = isLog ? Math.log10 : (value: number) => value;
  const marks = ticksAround(values.map(warp), isLog ? 1 : 0.001);
  const span = marks[marks.length - 1] - marks[0];
  return {
    ticks: marks.map((mark) => (isLog ? 10 ** mark : mark)),
    place: (value: number) => from + ((warp(value) - marks[0]) / span) * (to - from),
  };
}

export function chart({ title, xTitle, yTitle, series, hasLines, isLogX }: Chart): string {
  const isKnown = ({ y }: Point) => !Number.isNaN(y);
  const all = series.flatMap(({ points }) => points.filter(isKnown));
  const across = axis(
    all.map(({ x }) => x),
    LEFT,
    RIGHT,
    isLogX,
  );
  const up = axis(
    all.map(({ y }) => y),
    BOTTOM,
    TOP,
  );
  const columns = across.ticks.flatMap((tick) => {
    const x = across.place(tick);
    return [
      line(
        [TOP, BOTTOM].map((y) => ({ x, y })),
        FAINT,
      ),
      text({ x, y: BOTTOM + 14 }, String(tick)),
    ];
  });
  const rows = up.ticks.flatMap((tick) => {
    const y = up.place(tick);
    return [
      line(
        [LEFT, RIGHT].map((x) => ({ x, y })),
        tick === 0 ? INK : FAINT,
      ),
      text({ x: LEFT - 8, y }, String(tick), "end"),
    ];
  });
  const marks = series.flatMap(({ label, points }, at) => {
    const colour = COLOURS[at % COLOURS.length];
    const placed = points.filter(isKnown).map(({ x, y }) => ({ x: across.place(x), y: up.place(y) }));
    const key = { x: RIGHT + 20, y: TOP + 10 + 20 * at };
    return [
      ...(hasLines ? [line(placed, colour, 2)] : []),
      ...[...placed, key].map((point) => dot(point, colour)),
      text({ ...key, x: key.x + 10 }, label, "start"),
    ];
  });
  return picture(title, WIDTH, HEIGHT, [
    ...columns,
    ...rows,
    ...marks,
    text({ x: (LEFT + RIGHT) / 2, y: BOTTOM + 38 }, xTitle),
    text({ x: -(TOP + BOTTOM) / 2, y: 18 }, yTitle, "middle", { transform: "rotate(-90)" }),
  ]);
}
