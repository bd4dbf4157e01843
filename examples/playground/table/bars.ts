import { byId, element, styled } from "../dom";

/** A bar for each value, from a common zero. The longest fills the width, unless `whole` is longer. */
export function showBars(
  id: string,
  bars: readonly (readonly [name: string, value: number])[],
  format: (value: number) => string,
  whole = 0,
): void {
  const values = bars.map(([, value]) => value);
  const least = Math.min(0, ...values);
  const span = Math.max(whole, ...values) - least || 1;
  const cells = bars.flatMap(([name, value]) => {
    const bar = styled("div", value < 0 ? "bar negative" : "bar");
    bar.style.marginLeft = `${(100 * (Math.min(0, value) - least)) / span}%`;
    bar.style.width = `${(100 * Math.abs(value)) / span}%`;
    return [
      Object.assign(element("span", name), { title: name }),
      bar,
      styled("span", "figure", format(value)),
    ];
  });
  byId(id).replaceChildren(...cells);
}
