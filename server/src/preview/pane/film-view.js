// A film's pane: its playhead, and the beat under way.

import { BeatStrip } from "./beat-strip.js";
import { element } from "./dom.js";
import { Playback } from "./playback.js";
import { startOf } from "./spans.js";

/** @import { Update } from "./feed.js" */
/** @import { Surface } from "./pane.js" */
/** @import { Cue, Cursor } from "./questions.js" */

export class FilmView {
  #surface;
  #playback;
  /** @type {Cue[]} */
  #cues = [];
  /** @type {Cursor | null} The viewer's own choice of moment holds until the cursor moves again. */
  #cursor = null;
  #strip = new BeatStrip((cue) => this.#pick(cue));

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    this.#playback = new Playback(surface, {
      // A film is written a beat at a time.
      startsByItself: false,
      loops: () => false,
      stops: () => this.#cues.map((cue) => cue.poster).sort((a, b) => a - b),
      moved: (at) =>
        this.#strip.mark(
          Math.max(
            0,
            this.#cues.findLastIndex((cue) => cue.start <= at),
          ),
        ),
      sought: () => (this.#cursor = null),
    });
    this.keys = this.#playback.keys;
    this.root = element("div", {}, this.#playback.root, this.#strip.root);
  }

  /** @param {Update} update */
  update({ outline, frame }) {
    if (outline?.kind === "film") {
      this.#cues = outline.cues;
      this.#playback.setLength(outline.length, false);
      this.#strip.setCues(outline.cues);
      if (this.#cursor) this.followCursor(this.#cursor);
    }
    this.#playback.shown(frame);
  }

  moment() {
    return this.#playback.moment();
  }

  room() {
    return this.#playback.room();
  }

  lay() {
    this.#playback.lay();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#playback.setVisible(visible);
  }

  /**
   * While paused, the picture is that of the beat being written.
   * @param {Cursor} cursor
   */
  followCursor(cursor) {
    const { path, line } = (this.#cursor = cursor);
    if (path !== null || this.#playback.isPlaying) return;
    const here = this.#cues.filter((cue) => cue.line <= line && line <= cue.lastLine);
    const cue = here.findLast((cue) => cue.start <= this.#playback.now()) ?? here[0];
    if (cue && cue.poster !== this.#surface.choices.at) this.#playback.moveTo(cue.poster);
  }

  /** @param {Cue} cue */
  #pick(cue) {
    this.#playback.seek(this.#playback.isPlaying ? cue.start : cue.poster);
    this.#surface.editor?.reveal(startOf(cue.line), true);
  }
}
