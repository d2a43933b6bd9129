// Where materias are slow, a paused frame comes clean, and the finished one fades in over it.

import { Errand } from "../errand.js";
import { decode } from "../picture.js";

/** @import { Update } from "../feed.js" */
/** @import { Surface } from "../pane.js" */

/** Nothing is asked for until the picture has been still for this long, so that typing has the processor. */
const REST_MS = 200;
const FADE_MS = 180;

export class Finish {
  #surface;
  /** @type {{ at: number, key: string } | null} The frame on show, while it is clean. */
  #clean = null;
  #resting = 0;
  #fading = 0;
  #fetching = new Errand(() => this.#fetch());

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** @param {Pick<Update, "frame" | "outline">} update whose frame has been painted */
  update({ frame, outline }) {
    if (frame) {
      cancelAnimationFrame(this.#fading);
      this.#clean = frame.unfinished && frame.key ? { at: frame.at, key: frame.key } : null;
    }
    if (!frame && !outline) return;
    clearTimeout(this.#resting);
    if (this.#clean) this.#resting = setTimeout(() => this.#fetching.run(), REST_MS);
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#fetching.setActive(visible);
  }

  async #fetch() {
    const [clean, { canvas, choices }] = [this.#clean, this.#surface];
    if (!clean) return;
    // An edit to an earlier beat moves the playhead and keeps the frame.
    const request = { ...clean, at: choices.at ?? clean.at, width: canvas.width, height: canvas.height };
    // The pane's notice tells why there is no picture.
    const image = await this.#surface.ask("finish", request).catch(() => null);
    if (!image) return;
    const bitmap = await decode(image);
    if (clean !== this.#clean) return bitmap.close();
    this.#clean = null;
    this.#fadeIn(bitmap);
    // If the adapter has failed, the next answer says so.
    this.#surface.refresh();
  }

  /** @param {ImageBitmap} bitmap */
  #fadeIn(bitmap) {
    const [pen, startMs] = [this.#surface.canvas.getContext("2d"), performance.now()];
    if (!pen) return;
    let shown = 0;
    const step = () => {
      const share = Math.min((performance.now() - startMs) / FADE_MS, 1);
      pen.globalAlpha = (share - shown) / (1 - shown);
      pen.drawImage(bitmap, 0, 0);
      pen.globalAlpha = 1;
      shown = share;
      if (share < 1) this.#fading = requestAnimationFrame(step);
      else bitmap.close();
    };
    step();
  }
}
