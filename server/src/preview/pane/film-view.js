// The controls of anything that plays: play, pause, scrub, and the line or beat under way.

import { BeatStrip } from "./beat-strip.js";
import { button, clock, element, icon, slide } from "./dom.js";
import { room, setZoom } from "./picture.js";
import { startOf } from "./spans.js";

/** @import { Surface } from "./pane.js" */
/** @import { Cue, Cursor, Timed } from "./questions.js" */

const FRAME_SECONDS = 1 / 30;
/** While playing, a frame has no more pixels than this, whatever the screen. */
const PLAYING_PIXELS = 1280 * 720;
/** A move rests this long on its last pose before it goes round again. */
const REST_SECONDS = 0.6;

export class FilmView {
  #surface;
  /** @type {Timed} */
  #outline = { kind: "timed", length: 0, endless: false, beats: false, cues: [] };
  /** What `performance.now()` was, in seconds, when the playhead was last at 0. */
  #origin = 0;
  #askedAt = 0;
  #nextFrame = 0;
  /** @type {Cursor | null} */
  #cursor = null;
  #toggle = button("Play (Space)", icon("play"), () => this.#setPlaying(!this.#surface.choices.playing));
  #scrubber = element("input", {
    type: "range",
    min: "0",
    step: "any",
    ariaLabel: "Time",
    className: "scrubber spread",
  });
  #time = element("span", { className: "time" });
  #caption = element("div", { className: "caption" });
  #strip = new BeatStrip((cue) => this.#pick(cue));
  /** @type {Record<string, (() => void) | undefined>} */
  keys = {
    " ": () => this.#setPlaying(!this.#surface.choices.playing),
    ArrowLeft: () => this.#stepCue(-1),
    ArrowRight: () => this.#stepCue(1),
    ",": () => this.#pauseAt(this.#now() - FRAME_SECONDS),
    ".": () => this.#pauseAt(this.#now() + FRAME_SECONDS),
    Home: () => this.#seek(0),
    End: () => this.#pauseAt(this.#outline.length),
  };
  root = element(
    "div",
    {},
    this.#caption,
    element("div", { className: "bar" }, this.#toggle, this.#scrubber, this.#time),
    this.#strip.root,
  );

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    this.setVisible(true);
    this.#scrubber.oninput = () => this.#pauseAt(this.#scrubber.valueAsNumber);
  }

  /** @param {Timed} outline */
  setOutline(outline) {
    const { choices } = this.#surface;
    this.#outline = outline;
    // A move is judged in motion; a film is written a beat at a time.
    choices.playing ??= !outline.beats && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#scrubber.max = String(outline.length);
    this.#caption.hidden = outline.beats;
    this.#strip.setCues(outline.beats ? outline.cues : []);
    this.#showToggle();
    if (this.#cursor) this.followCursor(this.#cursor);
  }

  moment() {
    this.#askedAt = performance.now();
    const { choices } = this.#surface;
    if (this.#isMoving()) choices.at = this.#now();
    return { at: choices.at, playing: this.#isMoving() };
  }

  room() {
    const { width, height } = room(this.#surface.stage);
    const scale = this.#isMoving() ? Math.min(1, Math.sqrt(PLAYING_PIXELS / (width * height))) : 1;
    return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  }

  /** Stretches the frame to the room that it was fitted to, which may have changed since. */
  lay() {
    const { canvas, stage } = this.#surface;
    if (canvas.width === 0) return;
    const { width, height } = room(stage);
    const zoom = Math.min(width / canvas.width, height / canvas.height);
    // A frame that is off by a rounding stays sharper as it is.
    setZoom(canvas, Math.abs(zoom - 1) < 0.01 ? 1 : zoom);
  }

  /**
   * The frame at `at` is on show. While playing, that is the cue to ask for the next: frames that
   * would be late are never drawn.
   * @param {number} at
   */
  shown(at) {
    const { length, beats } = this.#outline;
    this.#showPosition(this.#surface.choices.at === null || this.#isMoving() ? at : this.#now());
    if (!this.#isMoving()) return;
    if (beats && at >= length) return this.#setPlaying(false);
    clearTimeout(this.#nextFrame);
    const wait = FRAME_SECONDS * 1000 - (performance.now() - this.#askedAt);
    this.#nextFrame = setTimeout(this.#surface.refresh, Math.max(0, wait));
  }

  /**
   * While paused, the picture is that of the line or beat being written.
   * @param {Cursor} cursor
   */
  followCursor(cursor) {
    const { path, line } = (this.#cursor = cursor);
    if (path !== null || this.#surface.choices.playing) return;
    const { cues, beats } = this.#outline;
    const here = cues.filter((cue) => cue.line <= line && line <= cue.lastLine);
    const cue = here.findLast((cue) => cue.start <= this.#now()) ?? here[0];
    const moment = cue && (beats ? cue.poster : cue.end);
    if (moment !== undefined && moment !== this.#surface.choices.at) this.#moveTo(moment);
  }

  /**
   * Time that passed out of sight does not count.
   * @param {boolean} visible
   */
  setVisible(visible) {
    if (visible) this.#origin = performance.now() / 1000 - (this.#surface.choices.at ?? 0);
  }

  #isMoving() {
    return this.#surface.choices.playing === true && this.#outline.length > 0;
  }

  #now() {
    const { length, beats, endless } = this.#outline;
    if (!this.#isMoving()) return Math.min(this.#surface.choices.at ?? this.#scrubber.valueAsNumber, length);
    const elapsed = performance.now() / 1000 - this.#origin;
    return Math.min(beats ? elapsed : elapsed % (length + (endless ? 0 : REST_SECONDS)), length);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    const { choices } = this.#surface;
    const startsOver = playing && (choices.at === null || this.#now() >= this.#outline.length);
    const at = startsOver ? 0 : this.#now();
    choices.playing = playing;
    this.#showToggle();
    this.#seek(at);
  }

  /** @param {number} at */
  #pauseAt(at) {
    this.#surface.choices.playing = false;
    this.#showToggle();
    this.#seek(at);
  }

  /**
   * The viewer's own choice of moment holds until the cursor moves again.
   * @param {number} at
   */
  #seek(at) {
    this.#cursor = null;
    this.#moveTo(at);
  }

  /** @param {number} at */
  #moveTo(at) {
    const within = Math.min(Math.max(at, 0), this.#outline.length);
    this.#surface.choices.at = within;
    this.#origin = performance.now() / 1000 - within;
    this.#showPosition(within);
    this.#surface.remember();
    this.#surface.refresh();
  }

  /** @param {Cue} cue */
  #pick(cue) {
    this.#seek(this.#isMoving() ? cue.start : cue.poster);
    this.#surface.editor?.reveal(startOf(cue.line), true);
  }

  /** @param {number} direction */
  #stepCue(direction) {
    const now = this.#now();
    const stops = this.#outline.cues.map((cue) => (this.#outline.beats ? cue.poster : cue.end)).sort((a, b) => a - b);
    const stop = direction > 0 ? stops.find((at) => at > now + 1e-6) : stops.findLast((at) => at < now - 1e-6);
    this.#pauseAt(stop ?? (direction > 0 ? this.#outline.length : 0));
  }

  #showToggle() {
    const { playing } = this.#surface.choices;
    const label = playing ? "Pause (Space)" : "Play (Space)";
    if (this.#toggle.title === label) return;
    this.#toggle.title = this.#toggle.ariaLabel = label;
    this.#toggle.replaceChildren(icon(playing ? "pause" : "play"));
  }

  /** @param {number} at */
  #showPosition(at) {
    const { length, endless, cues, beats } = this.#outline;
    slide(this.#scrubber, at);
    this.#time.textContent = `${clock(at, length)} / ${endless ? "∞" : clock(length)}`;
    // At the instant between two, a film is in the beat that starts and a body in the line that ends.
    const index = Math.max(
      0,
      cues.findLastIndex((cue) => (beats ? cue.start <= at : cue.start < at)),
    );
    this.#strip.mark(index);
    const cue = cues[index];
    const place = cue ? [element("span", { className: "quiet" }, `${cue.line}`), element("code", {}, cue.label)] : [];
    this.#caption.replaceChildren(...place);
  }
}
