// One work's pane: its picture, what is wrong with it, and the controls that suit it.

import { element, prose } from "./dom.js";
import { Feed } from "./feed.js";
import { FilmView } from "./film/film.js";
import { InventoryView } from "./inventory.js";
import { Lab } from "./lab/lab.js";
import { paint, room } from "./picture.js";
import { startOf } from "./spans.js";
import { Workbench } from "./workbench/workbench.js";

/** @import { Update } from "./feed.js" */
/** @import { Choices, Work } from "./protocol.js" */
/** @import { Cursor, Export, Notice, Options, Question, Questions, Span } from "./questions.js" */
/** @import { Transport } from "./transport.js" */

/**
 * What the pane can do to the text beside it.
 * @typedef {object} Editor
 * @property {(span: Span, focus: boolean) => void} reveal selects a span
 * @property {(spans: Span[], follow: boolean) => void} mark shades spans, and leaves the cursor and the focus alone
 * @property {(lines: number[]) => void} markPlaying shades whole lines, and scrolls nothing
 */

/** @typedef {{ names: string[], note?: string | null }} Saved the files that were written, and what they lack */

/**
 * What the pane lends to its view.
 * @typedef {object} Surface
 * @property {HTMLElement} stage
 * @property {HTMLElement} board as large as the canvas, for what is laid over it
 * @property {HTMLCanvasElement} canvas
 * @property {Choices} choices
 * @property {() => void} refresh asks for the frame that the choices now call for
 * @property {() => void} remember
 * @property {<Type extends keyof Questions>(type: Type, request: Questions[Type]["request"]) =>
 *   Promise<Questions[Type]["answer"]>} ask about the run that the choices call for
 * @property {(request: Export & { name: string }) => Promise<Saved>} save
 * @property {Editor} [editor]
 */

/**
 * @typedef {object} Host
 * @property {Transport} transport
 * @property {Choices | undefined} choices
 * @property {(choices: Choices) => void} remember
 * @property {(question: Question & { name: string }) => Promise<Saved>} save
 * @property {Editor} [editor]
 * @property {(name: string) => void} [entitle]
 * @property {() => void} [shown] is told each time that the pane has something to show
 */

const VIEWS = { still: Workbench, staged: Lab, film: FilmView };

export class Pane {
  #canvas = element("canvas", { className: "picture", width: 0, height: 0, role: "img", ariaLabel: "The preview" });
  #board = element("div", { className: "board" }, this.#canvas);
  #stage = element("div", { className: "stage", tabIndex: 0 }, this.#board);
  #notice = element("div", { className: "notice", role: "status", hidden: true });
  #staleMark = element("div", { className: "stale-mark" }, "Last good picture");
  #controls = element("div", { className: "controls" });
  #inventory = new InventoryView(() => this.#surface.ask("inventory", {}));
  root = element(
    "main",
    { className: "pane" },
    element("div", { className: "screen" }, this.#stage, this.#staleMark, this.#notice),
    this.#controls,
    this.#inventory.root,
  );
  #host;
  #feed;
  /** @type {Surface} */
  #surface;
  #resizes = new ResizeObserver(() => this.#resized());
  #shownNotice = "";
  #visible = true;
  /** @type {Cursor | null} */
  #cursor = null;
  /** @type {Workbench | Lab | FilmView | null} */
  #view = null;
  /** @type {[line: number, name: string] | null} */
  #audition = null;

  /**
   * @param {Work} work
   * @param {Host} host
   */
  constructor(work, host) {
    this.#host = host;
    const choices = host.choices ?? { seed: null, zoom: null, at: null, playing: null };
    /** @returns {Options} */
    const options = () => {
      const { seed, inputs, size, fuel, excerpt, body } = choices;
      const casting = { excerpt, body, arguments: choices.arguments?.filter((one) => one.excerpt === excerpt) };
      return { seed, inputs, size, fuel, casting };
    };
    const wish = () => {
      const moment = this.#view?.moment() ?? { at: choices.at, playing: false };
      return { ...options(), ...moment, ...(this.#view?.room() ?? room(this.#stage)) };
    };
    this.#feed = new Feed(host.transport, work, wish, (update) => this.#update(update));
    this.#surface = {
      stage: this.#stage,
      board: this.#board,
      canvas: this.#canvas,
      choices,
      refresh: () => this.#feed.refresh(),
      remember: () => host.remember(choices),
      ask: (type, request) => host.transport.ask(work, type, { ...options(), ...request }),
      save: (request) => host.save({ type: "export", ...options(), ...request }),
      editor: host.editor,
    };
    // The first observation comes once the pane is laid out, and asks for the first frame.
    this.#resizes.observe(this.#stage);
  }

  refresh() {
    this.#feed.refresh();
  }

  restart() {
    if (this.#view instanceof Workbench) this.#view.restart();
    void this.#inventory.follow(null);
    this.#feed.restart();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (visible === this.#visible) return;
    this.#visible = visible;
    this.#view?.setVisible(visible);
    this.#feed.setActive(visible);
    // Out of sight it cannot keep its choices fitted to the text, so the editor must not go by them.
    if (visible) this.#feed.refresh();
    else this.#surface.ask("leave", {}).catch(() => {});
  }

  /**
   * @param {Cursor} cursor
   * @param {boolean} isVisit the author went to another line, rather than typed
   */
  followCursor(cursor, isVisit) {
    this.#cursor = cursor;
    this.#view?.followCursor(cursor, isVisit);
  }

  /** @param {number} seed */
  showSeed(seed) {
    this.#surface.choices.seed = seed;
    this.#surface.remember();
    this.#feed.refresh();
  }

  /**
   * If the pane has only just opened, it waits for the film.
   * @param {number} line
   * @param {string} name
   */
  audition(line, name) {
    this.#audition = this.#view ? null : [line, name];
    if (this.#view instanceof FilmView) void this.#view.audition(line, name);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    const keys = this.#view?.keys;
    const action =
      (event.shiftKey && keys?.[`Shift+${event.key}`]) || keys?.[event.key] || keys?.[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  close() {
    this.#resizes.disconnect();
    this.#visible = false;
    this.#view?.setVisible(false);
    this.#feed.setActive(false);
    this.#surface.remember();
  }

  #resized() {
    this.#view?.lay();
    this.#feed.refresh();
  }

  /** @param {Update} update */
  #update(update) {
    const { name, stale, notice, frame } = update;
    if (name) this.#host.entitle?.(name);
    void this.#inventory.follow(update.inventory);
    const isNew = this.#adopt(update);
    const view = this.#view;
    if (isNew && !(view instanceof Workbench)) {
      // This frame was asked for before the controls took their room and chose their moment.
      frame?.bitmap.close();
      view?.update({ ...update, frame: null });
      if (this.#cursor) this.followCursor(this.#cursor, false);
      if (this.#audition) this.audition(...this.#audition);
      return this.#feed.restart();
    }
    if (isNew && this.#cursor) this.followCursor(this.#cursor, false);
    if (frame) paint(this.#canvas, frame.bitmap);
    view?.update(update);
    if (frame) view?.lay();
    const isBlank = this.#canvas.width === 0;
    this.root.classList.toggle("blank", isBlank);
    this.root.classList.toggle("stale", stale && !isBlank);
    this.#tell(notice);
    this.#host.shown?.();
  }

  /**
   * Takes up the view that suits the work, and says whether that is a change.
   * @param {Update} update
   */
  #adopt({ outline, controls, repertoire }) {
    // Choices that leave no picture need their controls all the more.
    const kind = outline?.kind ?? (controls ? "still" : repertoire ? "staged" : null);
    if (kind === null || this.#view instanceof VIEWS[kind]) return false;
    this.#view?.setVisible(false);
    this.#board.replaceChildren(this.#canvas);
    this.#view = new VIEWS[kind](this.#surface);
    this.root.dataset.kind = kind;
    this.#controls.replaceChildren(this.#view.root);
    if (!this.#visible) this.#view.setVisible(false);
    return true;
  }

  /** @param {Notice | null} notice */
  #tell(notice) {
    // Rebuilding an unchanged notice would have it read aloud again on every frame.
    if (JSON.stringify(notice) === this.#shownNotice) return;
    this.#shownNotice = JSON.stringify(notice);
    this.#notice.hidden = !notice;
    if (!notice) return;
    const { line, message, more, severity } = notice;
    this.#notice.dataset.severity = severity;
    this.#notice.replaceChildren(element("span", { className: "message" }, ...prose(message)));
    if (more > 0) this.#notice.append(element("span", { className: "quiet" }, `+${more} more`));
    if (line === null) return;
    const editor = this.#host.editor;
    const place = editor ? element("button", { onclick: () => editor.reveal(startOf(line), true) }) : element("span");
    this.#notice.prepend(Object.assign(place, { className: "place", textContent: `Line ${line}` }));
  }
}

/**
 * Whether the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsToTarget({ target, key }) {
  if (target instanceof HTMLSelectElement) return /^(Arrow|Page|Home|End|Enter| )/.test(key);
  if (key === "Escape" && document.querySelector(":popover-open")) return true;
  if (target instanceof HTMLAnchorElement) return key === "Enter";
  if (target instanceof HTMLButtonElement) return key === "Enter" || key === " ";
  if (!(target instanceof HTMLInputElement)) return false;
  if (target.type !== "range") return key !== "Escape";
  return !target.classList.contains("scrubber") && /^(Arrow|Page|Home|End)/.test(key);
}
