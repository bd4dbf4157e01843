const STROKE_SPACING = 0.025;

/** Calls `onPoint` at a press, and at even steps along a drag. */
export function onDrawing(canvas: HTMLCanvasElement, onPoint: (x: number, y: number) => void): void {
  let last: [number, number] | null = null;
  const draw = ({ offsetX, offsetY }: PointerEvent) => {
    const [x, y] = [offsetX / canvas.clientWidth, 1 - offsetY / canvas.clientHeight];
    if (Math.min(x, y) < 0 || Math.max(x, y) > 1) return;
    if (last && Math.hypot(x - last[0], y - last[1]) < STROKE_SPACING) return;
    last = [x, y];
    onPoint(x, y);
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    last = null;
    draw(event);
  };
  canvas.onpointermove = (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) draw(event);
  };
}
