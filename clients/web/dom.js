// Makes elements. Strings only ever become text nodes, so nobody's name can become markup.
import { withQuery } from "./api.js";
import { ago, sentence } from "./words.js";

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {{id: string | undefined, query: Record<string, string | undefined>,
 *   signal: AbortSignal}} Visit the address's second part and query; the signal ends the visit
 * @typedef {(visit: Visit) => Promise<Child[]>} Page
 */

/**
 * Replaces an element's content.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | null | undefined>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * The address of a part of this page.
 * @param {string} path
 * @param {import("./api.js").Query} [query]
 */
export const to = (path, query) => withQuery(`#/${path}`, query);

/**
 * A name as it was typed, which cannot reorder the text around it.
 * @param {string} text
 */
export const nameOf = (text) => el("bdi", { class: "name" }, text);

/**
 * Who holds a seat.
 * @param {import("./api.js").Seat} seat
 */
export function holderOf({ player, policy, open }) {
  if (player) return nameOf(player);
  if (policy) return el("span", { class: "robot", title: "A robot" }, policy);
  return el("span", { class: "dim" }, open ? "open seat" : "unnamed");
}

/** @param {import("./api.js").Seat[]} seats */
export const holdersOf = (seats) =>
  seats.flatMap((seat, i) => [i > 0 && el("span", { class: "dim" }, " · "), holderOf(seat)]);

/** @param {string} word */
export const badge = (word) => el("span", { class: `badge ${word}` }, word);

/** @param {string} at an ISO 8601 time */
export const timeOf = (at) => el("time", { datetime: at, title: at }, ago(at));

/** @param {Child[]} children */
export const empty = (...children) => el("p", { class: "empty" }, ...children);

/** @param {unknown} error */
export const problem = (error) =>
  el(
    "p",
    { class: "problem", role: "alert" },
    `${sentence(error instanceof Error ? error.message : String(error))}.`,
  );

/**
 * A heading, with anything that goes at its right.
 * @param {"h1" | "h2"} tag
 * @param {string} text
 * @param {Child[]} beside
 */
export const heading = (tag, text, ...beside) =>
  el("div", { class: "heading" }, el(tag, {}, text), ...beside);

/**
 * A row of links, of which one is the present choice.
 * @param {string} label
 * @param {{text: string, href: string, chosen: boolean}[]} choices
 * @param {"switch" | "chips"} look
 */
export const chooser = (label, choices, look = "switch") =>
  el(
    "nav",
    { class: look, "aria-label": label },
    ...choices.map(({ text, href, chosen }) =>
      el("a", { href, "aria-current": chosen ? "true" : null }, text),
    ),
  );

/**
 * @template Row
 * @param {Row[]} rows
 * @param {[title: string, kind: string, cell: (row: Row) => Child[]][]} columns `kind` is a class
 */
export function tableOf(rows, columns) {
  const titles = columns.map(([title, kind]) => el("th", { class: kind, scope: "col" }, title));
  const lines = rows.map((row) =>
    el("tr", {}, ...columns.map(([, kind, cell]) => el("td", { class: kind }, ...cell(row)))),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, ...titles)), el("tbody", {}, ...lines));
}

/**
 * Links to the newest page of a list and to the next older one.
 * @param {string} path
 * @param {Visit["query"]} query
 * @param {?number} next
 */
export const pager = (path, query, next) =>
  el(
    "p",
    { class: "actions" },
    query.cursor && button(to(path, { ...query, cursor: null }), "Newest"),
    next !== null && button(to(path, { ...query, cursor: next }), "Older"),
  );

/**
 * A link that looks like a button.
 * @param {string} href
 * @param {string} text
 */
export const button = (href, text) => el("a", { class: "button", href }, text);

/**
 * A button that does something on this page.
 * @param {string} text
 * @param {() => unknown} work
 */
export function action(text, work, look = "button") {
  const made = el("button", { class: look, type: "button" }, text);
  made.onclick = () => void work();
  return made;
}

/**
 * The whole address of a part of this page, to be copied.
 * @param {string} label
 * @param {string} href
 */
export function sharing(label, href) {
  const { href: value } = new URL(href, location.href);
  const field = el("input", { readonly: "", value, "aria-label": `${label} link` });
  field.onfocus = () => field.select();
  const copy = action("Copy link", async () => {
    field.select();
    const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    fill(copy, copied || document.execCommand("copy") ? "Copied" : "Copy it by hand");
  });
  return el("div", { class: "field" }, field, copy);
}

/**
 * A shell command, which wraps between its words and not at their hyphens.
 * @param {string} text
 */
export const command = (text) =>
  el(
    "pre",
    { class: "command" },
    ...text.split(" ").flatMap((word, i) => [i > 0 && " ", el("span", {}, word)]),
  );
