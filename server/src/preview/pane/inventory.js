// What a document with no text holds, and what is wrong with it. It lies beside the picture, if there is one.

import { counted, element, prose } from "./dom.js";

/** @import { Inventory, Problem, Table } from "./questions.js" */

export class InventoryView {
  root = element("aside", { className: "inventory", ariaLabel: "Contents and problems", tabIndex: 0, hidden: true });
  #ask;
  /** @type {number | null} */
  #edition = null;

  /** @param {() => Promise<Inventory | null>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {number | null} edition */
  async follow(edition) {
    if (edition === this.#edition) return;
    this.#edition = edition;
    const inventory = edition === null ? null : await this.#ask().catch(() => null);
    if (edition !== this.#edition) return;
    // A failed question is asked again with the next picture.
    if (!inventory) this.#edition = null;
    this.root.hidden = !inventory;
    this.root.replaceChildren(...(inventory ? [problems(inventory), ...inventory.sections.map(table)] : []));
  }
}

/** @param {Inventory} inventory */
function problems({ problems, more }) {
  if (problems.length === 0) return element("p", { className: "verdict" }, "No problems");
  return fold(counted(problems.length + more, "problem"), element("ul", {}, ...problems.map(problem)), more);
}

/** @param {Problem} problem */
function problem({ severity, code, place, message, help }) {
  const label = element("code", { className: "label" }, code);
  const item = element("li", {}, element("p", {}, label, place ? ` ${place}: ` : " ", ...prose(message)));
  if (help) item.append(element("p", { className: "quiet" }, ...prose(help)));
  item.dataset.severity = severity;
  return item;
}

/** @param {Table} table */
function table({ title, columns, rows, more }) {
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  const cell = (/** @type {string} */ text, /** @type {number} */ index) =>
    index === 0 && columns.length === 0
      ? element("th", { scope: "row" }, text)
      : element("td", { className: /^[\d.,]+ \w+$/.test(text) ? "measure" : "" }, ...prose(text));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cell))));
  return fold(title, element("table", {}, ...(columns.length ? [element("thead", {}, head)] : []), body), more);
}

/**
 * @param {string} title
 * @param {HTMLElement} contents
 * @param {number} more how many items are left out
 */
function fold(title, contents, more) {
  const rest = more > 0 ? [element("p", { className: "quiet" }, `and ${more.toLocaleString("en")} more`)] : [];
  return element("details", { open: true }, element("summary", {}, title), contents, ...rest);
}
