// Keeps one work's picture up to date, with one request at a time.

import { decode } from "./picture.js";

/** @import { Notice, Outline, View, ViewRequest, Work } from "./protocol.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {Omit<ViewRequest, "known" | "hasFrame">} Wish */

/**
 * @typedef {object} Update
 * @property {string | null} name
 * @property {boolean} stale
 * @property {boolean} trapped
 * @property {Notice | null} notice
 * @property {Outline | null} outline only when it is new
 * @property {{ at: number, bitmap: ImageBitmap } | null} frame only when it is new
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
  #busy = false;
  #active = true;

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
    void this.#drain();
  }

  /** Asks as if it had nothing yet. A new server, for one, numbers its editions afresh. */
  restart() {
    this.#edition = null;
    this.refresh();
  }

  /**
   * A feed that is out of sight asks for nothing, and catches up when it is back.
   * @param {boolean} active
   */
  setActive(active) {
    this.#active = active;
    void this.#drain();
  }

  async #drain() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.#due && this.#active) {
      this.#due = false;
      this.#apply(await this.#fetch().catch(failure));
    }
    this.#busy = false;
  }

  /** @returns {Promise<Update>} */
  async #fetch() {
    const wish = this.#wish();
    // Playing goes on from each frame that arrives, so it wants one even while a move rests.
    const hasFrame = !wish.playing && JSON.stringify(wish) === this.#lastWish;
    const request = { ...wish, known: this.#edition, hasFrame };
    const view = /** @type {View} */ (await this.#transport.ask({ type: "view", work: this.#work, request }));
    const frame = view.frame && { at: view.frame.at, bitmap: await decode(view.frame) };
    this.#edition = view.edition;
    this.#lastWish = JSON.stringify(wish);
    // With no edition at all, whatever is on show is from before the file was closed or broken.
    return { ...view, stale: view.stale || view.edition === null, frame };
  }
}

/**
 * @param {Error} error
 * @returns {Update}
 */
function failure(error) {
  const notice = /** @type {const} */ ({ severity: "error", message: error.message, line: null, more: 0 });
  return { name: null, stale: true, trapped: false, notice, outline: null, frame: null };
}
