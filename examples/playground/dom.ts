// Strings only ever become text nodes, so nothing in a visitor's file is read as markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function styled<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
) {
  return Object.assign(element(tag, ...children), { className });
}

/** A button that is `disabled` would drop the keyboard's focus, so it is only marked, and `onPress` passes over it. */
export function setAvailable(id: string, isAvailable: boolean): void {
  byId(id).setAttribute("aria-disabled", `${!isAvailable}`);
}

export function onPress(id: string, act: () => void): void {
  const button = byId(id);
  button.onclick = () => {
    if (button.getAttribute("aria-disabled") !== "true") act();
  };
}

export function tableOf(header: readonly string[], rows: readonly (readonly string[])[]): HTMLElement {
  const line = (tag: "th" | "td", cells: readonly string[]) =>
    element("tr", ...cells.map((cell) => element(tag, cell)));
  return element(
    "table",
    element("thead", line("th", header)),
    element("tbody", ...rows.map((row) => line("td", row))),
  );
}

export function showFigures(id: string, figures: Record<string, string>): void {
  const pairs = Object.entries(figures).map(([name, value]) =>
    element("div", element("dt", name), element("dd", value)),
  );
  byId(id).replaceChildren(...pairs);
}

/** Shows a message or an error, or with "" nothing. */
export function showStatus(id: string, status: unknown): void {
  const line = byId(id);
  line.textContent = status instanceof Error ? status.message : String(status);
  line.classList.toggle("failed", status instanceof Error);
  line.hidden = status === "";
}

/** Buttons of which one is pressed, at first the first. */
export function addChoices(id: string, names: readonly string[], onChoice: (index: number) => void) {
  const buttons = names.map((name) => element("button", name));
  const choose = (chosen: number) => {
    for (const [index, button] of buttons.entries())
      button.setAttribute("aria-pressed", `${index === chosen}`);
    onChoice(chosen);
  };
  for (const [index, button] of buttons.entries()) button.onclick = () => choose(index);
  byId(id).append(...buttons);
  choose(0);
  return buttons;
}
