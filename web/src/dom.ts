/** Finding and making elements. Text only ever goes in as text. */

export function byId<Kind extends HTMLElement = HTMLButtonElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  textContent = "",
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}

/** Sets a text only if it differs, or a screen reader would say it again. */
export function say(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function list(id: string, items: Iterable<string>): void {
  byId(id).replaceChildren(...Array.from(items, (item) => create("li", item)));
}

/** Shows a drawing by the package, which escapes any text in it. */
export function showSvg(id: string, svg: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  byId(id).replaceChildren(root);
  return root as Element as SVGSVGElement;
}

export function toast(text: string): void {
  byId("toast").replaceChildren(create("span", text, { onanimationend: () => say("toast", "") }));
}

export function plural(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function capital(text: string): string {
  return text.startsWith("dlxs") ? text : text.charAt(0).toUpperCase() + text.slice(1);
}
