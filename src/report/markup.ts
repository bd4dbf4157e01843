// HTML from templates in which every value is text, unless it is markup already.

import { escape as escapeText } from "html-escaper";

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | null | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  return Array.isArray(content) ? content.map(sourceOf).join("") : escapeText(String(content ?? ""));
}

export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(sourceOf)));
}

/** The first cell of each row heads it. */
export function table(
  kind: string,
  header: readonly Content[],
  rows: readonly (readonly Content[])[],
): Markup {
  const line = ([first, ...cells]: readonly Content[]) =>
    html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="scrolls"><table class="${kind}">
<thead><tr>${header.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table></div>`;
}

export function section(title: string, lead: Content, body: Content = null): Markup {
  return html`<section><h2>${title}</h2><p class="lead">${lead}</p>${body}</section>\n`;
}

/** Each name in full beside its bar and its value. A value below 0 has no bar. */
export function bars(entries: readonly (readonly [name: string, value: number, text: string])[]): Markup {
  const longest = Math.max(...entries.map(([, value]) => value));
  const lines = entries.map(([name, value, text]) => {
    const width = value > 0 ? ((100 * value) / longest).toFixed(1) : 0;
    const breakable = name.split(/(?<=_)/).map((part) => html`${part}<wbr>`);
    return html`<span>${breakable}</span><span class="bar"><i style="width:${width}%"></i></span><span>${text}</span>`;
  });
  return html`<div class="bars">${lines}</div>`;
}

export function tile(value: string, title: string, detail = ""): Markup {
  return html`<div class="tile"><b>${value}</b><span>${title}</span><small>${detail}</small></div>`;
}
