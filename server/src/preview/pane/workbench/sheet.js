// A page of seeds. A cell keeps its old picture until its new one arrives, so nothing flashes.

import { button, element, icon } from "../dom.js";
import { Errand } from "../errand.js";
import { decode, paint, setZoom } from "../picture.js";
import { LAST_SEED } from "./seed-picker.js";

/** @import { Sheet as Answer } from "../questions.js" */
/** @import { Bench } from "./workbench.js" */

const PAGE = 64;
/** The longer side of a cell's picture is near this, in CSS pixels. */
const CELL_SIDE = 72;

export class Sheet {
  name = "Seeds";
  startsOpen = true;
  badge = element("span", { className: "badge alarm", title: "Seeds that trap" });
  first = 0;
  count = PAGE;
  /** Is told when the page turns. */
  onTurn = () => {};
  #bench;
  #cells = Array.from({ length: PAGE }, (_, index) => new Cell(() => this.#bench.choose({ seed: this.first + index })));
  #grid = element("div", { className: "cells" }, ...this.#cells.map((cell) => cell.root));
  #range = element("span");
  #status = element("span", { className: "quiet status" });
  keys = { PageUp: () => this.#turnTo(this.first - PAGE), PageDown: () => this.#turnTo(this.first + PAGE) };
  #back = button("Earlier seeds (Page Up)", icon("previous"), this.keys.PageUp);
  root = element(
    "section",
    { className: "sheet" },
    element(
      "header",
      {},
      this.#status,
      this.#back,
      this.#range,
      button("Later seeds (Page Down)", icon("next"), this.keys.PageDown),
    ),
    this.#grid,
  );
  /** @type {number | null} */
  #edition = null;
  /** @type {number | null} */
  #markedSeed = null;
  #errand = new Errand(() => this.#fetch());

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#grid.onkeydown = (event) => this.#stepByRow(event);
    this.#label();
  }

  /** @param {boolean} inSight */
  setInSight(inSight) {
    this.#errand.setActive(inSight);
    this.badge.hidden = !inSight;
  }

  restart() {
    this.#edition = null;
  }

  /** The page follows the seed, but turning the page leaves the seed alone. */
  showChoices() {
    const seed = this.#bench.surface.choices.seed ?? 0;
    if (seed === this.#markedSeed) return;
    this.#markedSeed = seed;
    this.#turnTo(seed - (seed % PAGE));
    this.#label();
    const cell = this.#cells[seed % PAGE]?.root;
    if (this.#grid.contains(document.activeElement)) cell?.focus();
    cell?.scrollIntoView({ block: "nearest" });
  }

  update() {
    this.#errand.run();
  }

  /** @param {number} first */
  #turnTo(first) {
    if (first === this.first || first < 0 || first > LAST_SEED) return;
    this.first = first;
    this.#edition = null;
    for (const cell of this.#cells) cell.outdate();
    this.#label();
    this.#errand.run();
    this.onTurn();
  }

  #label() {
    this.#range.textContent = `${this.first}–${this.first + PAGE - 1}`;
    this.#back.ariaDisabled = String(this.first === 0);
    const marked = (this.#markedSeed ?? 0) - this.first;
    const stop = marked >= 0 && marked < PAGE ? marked : 0;
    this.#cells.forEach((cell, index) => cell.label(this.first + index, index === marked, index === stop));
  }

  /** @param {KeyboardEvent} event */
  #stepByRow(event) {
    const rows = event.shiftKey ? 0 : { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!rows) return;
    event.preventDefault();
    const columns = getComputedStyle(this.#grid).gridTemplateColumns.split(" ").length;
    const index = this.#cells.findIndex((cell) => cell.root === event.target) + rows * columns;
    if (index >= 0 && index < PAGE) this.#bench.choose({ seed: this.first + index });
  }

  async #fetch() {
    const { first } = this;
    const has = this.#cells.flatMap((cell, index) => (cell.isCurrent ? first + index : []));
    const request = { first, known: this.#edition, has };
    const sheet = await this.#bench.surface.ask("sheet", request).catch(() => null);
    const bitmaps = await Promise.all(sheet?.cells.map(({ image }) => image && decode(image)) ?? []);
    this.root.classList.toggle("outdated", !sheet);
    if (!sheet || first !== this.first) return bitmaps.forEach((bitmap) => bitmap?.close());
    if (sheet.edition !== this.#edition) for (const cell of this.#cells) cell.outdate();
    this.#edition = sheet.edition;
    sheet.cells.forEach((cell, index) => this.#cells[cell.seed - first]?.show(cell, bitmaps[index] ?? null));
    const drawn = sheet.cells.find((cell) => cell.image);
    if (drawn) this.#fit(this.#cells[drawn.seed - first]?.canvas);
    this.#label();
    this.#count(sheet.done);
    if (!sheet.done) this.#errand.run();
  }

  /**
   * Whole zooms keep pixels even, and so do whole reductions.
   * @param {HTMLCanvasElement | undefined} sample
   */
  #fit(sample) {
    if (!sample) return;
    const exact = (CELL_SIDE * devicePixelRatio) / Math.max(sample.width, sample.height);
    const zoom = exact >= 0.7 ? Math.max(1, Math.floor(exact)) : 1 / Math.round(1 / exact + 0.1);
    for (const { canvas } of this.#cells) setZoom(canvas, zoom);
    this.#grid.style.setProperty("--width", sample.style.width);
    this.#grid.style.setProperty("--height", sample.style.height);
  }

  /** @param {boolean} done */
  #count(done) {
    this.#grid.ariaBusy = String(!done);
    const trapped = this.#cells.filter((cell) => cell.trapped).length;
    this.badge.textContent = String(trapped || "");
    if (trapped) this.#status.textContent = `${trapped} of ${PAGE} ${trapped === 1 ? "traps" : "trap"}`;
    else if (done) this.#status.textContent = this.#cells.find((cell) => cell.note)?.note ?? this.#costliest();
    else if (this.#status.classList.contains("alarm")) this.#status.textContent = "";
    this.#status.classList.toggle("alarm", trapped > 0);
  }

  /** The seed that a game must budget for. */
  #costliest() {
    const fuels = this.#cells.map((cell) => cell.fuel);
    const most = Math.max(...fuels);
    if (most === Math.min(...fuels)) return "No traps";
    return `No traps · seed ${this.first + fuels.indexOf(most)} uses most fuel, ${most.toLocaleString("en")}`;
  }
}

class Cell {
  canvas = element("canvas", { width: 0, height: 0 });
  isCurrent = false;
  trapped = false;
  fuel = 0;
  /** @type {string | null} Why it has no picture. */
  note = null;
  #number = element("span", { className: "number" });

  /** @param {() => void} onclick */
  constructor(onclick) {
    this.root = element("button", { type: "button", onclick }, this.canvas, icon("warning"), this.#number);
  }

  outdate() {
    this.isCurrent = false;
    this.root.classList.add("outdated");
  }

  /**
   * @param {Answer["cells"][number]} cell
   * @param {ImageBitmap | null} bitmap
   */
  show({ fuel, trapped, note }, bitmap) {
    if (bitmap) paint(this.canvas, bitmap);
    this.isCurrent = true;
    this.fuel = fuel ?? 0;
    this.trapped = trapped;
    this.note = note;
    this.root.className = trapped ? "trapped" : bitmap ? "" : "skipped";
  }

  /**
   * @param {number} seed
   * @param {boolean} isOnShow
   * @param {boolean} isTabStop
   */
  label(seed, isOnShow, isTabStop) {
    this.#number.textContent = String(seed);
    const facts = this.note ?? `${this.fuel.toLocaleString("en")} fuel`;
    this.root.title = this.root.ariaLabel = this.isCurrent ? `Seed ${seed}: ${facts}` : `Seed ${seed}`;
    this.root.ariaCurrent = isOnShow ? "true" : null;
    this.root.tabIndex = isTabStop ? 0 : -1;
  }
}
