// Keeps one work's picture up to date. While it plays, one frame is drawn as the last one travels.

import { decode } from "./picture.js";

/** @import { Work } from "./protocol.js" */
/** @import { Controls, Frame, Image, Notice, Options, Outline, Repertoire, ViewRequest } from "./questions.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {Options & Omit<ViewRequest, "known" | "hasFrame">} Wish */
/** @typedef {Omit<Frame, keyof Image> & { bitmap: ImageBitmap, tookMs: number }} Shot */

/**
 * @typedef {object} Update
 * @property {string | null} name
 * @property {boolean} stale
 * @property {boolean} trapped
 * @property {Notice | null} notice
 * @property {number | null} inventory
 * @property {Controls | null} controls only while the text compiles
 * @property {Repertoire | null} repertoire only when it may be new
 * @property {Outline | null} outline only when it is new
 * @property {Shot | null} frame only when it is new
 */

export class Feed {
  #transport;
  #work;
  #wish;
  #apply;
  /** @type {number | null} */
  #edition = null;
  #lastWish = "";
  #due = false;
  #active = true;
  #inFlight = 0;
  #mostInFlight = 1;
  /** Requests are numbered, so that an answer that was overtaken is dropped. */
  #asked = 0;
  #applied = 0;

  /**
   * @param {Transport} transport
   * @param {Work} work
   * @param {() => Wish} wish what to ask for, at the moment of asking
   * @param {(update: Update) => void} apply
   */
  constructor(transport, work, wish, apply) {
    this.#transport = transport;
    this.#work = work;
    this.#wish = wish;
    this.#apply = apply;
  }

  /** Asks as soon as it may. Any number of calls meanwhile make one request. */
  refresh() {
    this.#due = true;
    void this.#pump();
  }

  /** Asks as if it had nothing yet. A new server, for one, numbers its editions afresh. */
  restart() {
    this.#edition = null;
    this.refresh();
  }

  /** @param {boolean} active */
  setActive(active) {
    this.#active = active;
    void this.#pump();
  }

  async #pump() {
    if (!this.#due || !this.#active || this.#inFlight >= this.#mostInFlight) return;
    this.#due = false;
    this.#inFlight++;
    try {
      const update = await this.#fetch(++this.#asked).catch(failure);
      if (update) this.#apply(update);
    } finally {
      this.#inFlight--;
      void this.#pump();
    }
  }

  /**
   * @param {number} number
   * @returns {Promise<Update | null>}
   */
  async #fetch(number) {
    const [wish, askedMs] = [this.#wish(), performance.now()];
    this.#mostInFlight = wish.playing ? 2 : 1;
    // Playing goes on only while frames arrive, so it wants one even while a move rests.
    const hasFrame = !wish.playing && this.#inFlight === 1 && JSON.stringify(wish) === this.#lastWish;
    const view = await this.#transport.ask(this.#work, "view", { ...wish, known: this.#edition, hasFrame });
    const frame = view.frame && {
      at: view.frame.at,
      key: view.frame.key,
      unfinished: view.frame.unfinished,
      camera: view.frame.camera,
      bitmap: await decode(view.frame),
      tookMs: performance.now() - askedMs,
    };
    const isKnown = view.edition === this.#edition;
    // The outline that this answer takes for granted may have been replaced since it was asked for.
    const lacksOutline = !isKnown && view.edition !== null && !view.outline;
    if (number < this.#applied || lacksOutline) {
      frame?.bitmap.close();
      this.#due ||= lacksOutline;
      return null;
    }
    this.#applied = number;
    this.#edition = view.edition;
    this.#lastWish = JSON.stringify(wish);
    // With no edition at all, whatever is on show is from before the file was closed or broken.
    return { ...view, stale: view.stale || view.edition === null, outline: isKnown ? null : view.outline, frame };
  }
}

/**
 * @param {Error} error
 * @returns {Update}
 */
function failure(error) {
  const notice = /** @type {const} */ ({ severity: "error", message: error.message, line: null, more: 0 });
  const nothing = { name: null, inventory: null, controls: null, repertoire: null, outline: null, frame: null };
  return { ...nothing, stale: true, trapped: false, notice };
}
