// Keeps one work's picture up to date, with one request at a time.

import { Errand } from "./errand.js";
import { decode } from "./picture.js";

/** @import { Work } from "./protocol.js" */
/** @import { Controls, Notice, Options, Outline, ViewRequest } from "./questions.js" */
/** @import { Transport } from "./transport.js" */

/** @typedef {Options & Omit<ViewRequest, "known" | "hasFrame">} Wish */

/**
 * @typedef {object} Update
 * @property {string | null} name
 * @property {boolean} stale
 * @property {boolean} trapped
 * @property {Notice | null} notice
 * @property {Controls | null} controls only while the text compiles
 * @property {Outline | null} outline only when it is new
 * @property {{ at: number, bitmap: ImageBitmap } | null} frame only when it is new
 */

export class Feed {
  #transport;
  #work;
  #wish;
  #errand;
  /** @type {number | null} */
  #edition = null;
  #lastWish = "";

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
    this.#errand = new Errand(async () => apply(await this.#fetch().catch(failure)));
  }

  refresh() {
    this.#errand.run();
  }

  /** Asks as if it had nothing yet. A new server, for one, numbers its editions afresh. */
  restart() {
    this.#edition = null;
    this.refresh();
  }

  /** @param {boolean} active */
  setActive(active) {
    this.#errand.setActive(active);
  }

  /** @returns {Promise<Update>} */
  async #fetch() {
    const wish = this.#wish();
    // Playing goes on from each frame that arrives, so it wants one even while a move rests.
    const hasFrame = !wish.playing && JSON.stringify(wish) === this.#lastWish;
    const request = { ...wish, known: this.#edition, hasFrame };
    const view = await this.#transport.ask(this.#work, "view", request);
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
  return { name: null, stale: true, trapped: false, notice, controls: null, outline: null, frame: null };
}
