// The playhead of anything that plays, and the controls that move it.

import { button, clamp, clock, element, icon, slide } from "./dom.js";
import { room, setZoom } from "./picture.js";

/** @import { Shot } from "./feed.js" */
/** @import { Surface } from "./pane.js" */

/**
 * What a view tells its playhead, and hears from it.
 * @typedef {object} Programme
 * @property {boolean} startsByItself
 * @property {() => boolean} loops
 * @property {() => number[]} stops the moments that the arrows go by, in order
 * @property {(at: number) => void} moved is told of every change of position
 * @property {number} [frameRate] that of the finished work, by which its frames are stepped
 * @property {() => void} sought is told when the viewer chooses a moment
 * @property {Leader} [leader]
 */

/**
 * A clock that the picture goes by while it runs: that of the sound.
 * @typedef {object} Leader
 * @property {(at: number | null) => void} follow is told where the playhead sets off from, or that it stops
 * @property {() => number | null} now
 */

const FRAME_SECONDS = 1 / 30;
/** A frame that is gone in an instant has no more pixels than this, whatever the screen. */
const FLEETING_PIXELS = 1280 * 720;
/** It is drawn smaller, down to half, while frames take longer than the first, and grows back below the second. */
const [SLOW_MS, QUICK_MS] = [80, 45];
/** A move rests this long on its last pose before it goes round again. */
const REST_SECONDS = 0.6;
/** The most by which a frame is asked for ahead of its sound, to make up for the time that it takes. */
const MOST_LEAD_MS = 200;
/** A drag that has been still for this long gets an exact frame. */
const SETTLE_MS = 150;

export class Playback {
  length = 0;
  #endless = false;
  #surface;
  #programme;
  /** Where the playhead was, and at what `performance.now()`. */
  #since = { at: 0, ms: 0 };
  #ticker = 0;
  #settling = 0;
  #visible = true;
  #sharpness = 1;
  #tookMs = QUICK_MS;
  #leadMs = 0;
  #toggle = button("Play (Space)", icon("play"), () => this.#setPlaying(!this.isPlaying));
  #scrubber = element("input", {
    type: "range",
    min: "0",
    step: "any",
    ariaLabel: "Time",
    className: "scrubber spread",
  });
  #time = element("span", { className: "time" });
  /** @type {Record<string, () => void>} */
  keys = {
    " ": () => this.#setPlaying(!this.isPlaying),
    ArrowLeft: () => this.#stepToStop(-1),
    ArrowRight: () => this.#stepToStop(1),
    ",": () => this.#stepFrame(-1),
    ".": () => this.#stepFrame(1),
    Home: () => this.seek(0),
    End: () => this.pauseAt(this.length),
  };
  root = element(
    "div",
    { className: "bar playback" },
    button("A frame back (,)", icon("first"), () => this.#stepFrame(-1)),
    this.#toggle,
    button("A frame on (.)", icon("last"), () => this.#stepFrame(1)),
    this.#scrubber,
    this.#time,
  );

  /**
   * @param {Surface} surface
   * @param {Programme} programme
   */
  constructor(surface, programme) {
    this.#surface = surface;
    this.#programme = programme;
    this.#restartClock(surface.choices.at ?? 0);
    this.#scrubber.oninput = () => this.scrub(this.#scrubber.valueAsNumber);
    this.#showToggle();
  }

  get isPlaying() {
    return this.#surface.choices.playing ?? this.#programme.startsByItself;
  }

  get speed() {
    return this.#surface.choices.speed ?? 1;
  }

  /**
   * @param {number} length
   * @param {boolean} endless
   */
  setLength(length, endless) {
    // Whole rounds of the old length must not count towards the new one.
    if (this.length > 0 && this.#isMoving()) this.#restartClock(this.now());
    this.length = length;
    this.#endless = endless;
    this.#scrubber.max = String(length);
  }

  /** @param {() => void} change to the speed or the looping, which holds from this moment on */
  retime(change) {
    this.#restartClock(this.now());
    change();
    this.#surface.remember();
  }

  now() {
    if (!this.#isMoving()) return Math.min(this.#surface.choices.at ?? this.#scrubber.valueAsNumber, this.length);
    const led = this.#programme.leader?.now();
    const at = led ?? this.#since.at + ((performance.now() - this.#since.ms) / 1000) * this.speed;
    const round = this.length + (this.#endless ? 0 : REST_SECONDS * this.speed);
    return Math.min(this.#programme.loops() ? at % round : at, this.length);
  }

  moment() {
    const { choices } = this.#surface;
    if (this.#isMoving()) choices.at = this.now();
    const lead = typeof this.#programme.leader?.now() === "number" ? this.#leadMs / 1000 : 0;
    return { at: choices.at === null ? null : Math.min(this.now() + lead, this.length), playing: this.#isFleeting() };
  }

  room() {
    const { width, height } = room(this.#surface.stage);
    const most = Math.min(1, Math.sqrt(FLEETING_PIXELS / (width * height)));
    const scale = this.#isFleeting() ? most * this.#sharpness : 1;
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
   * Playing goes on only while frames come, so a server that has stopped is left in peace.
   * @param {Shot | null} frame
   */
  shown(frame) {
    this.#tick(frame !== null);
    if (!frame) return;
    if (this.#isFleeting()) this.#adapt(frame.tookMs);
    this.#showPosition(this.#surface.choices.at === null || this.#isMoving() ? frame.at : this.now());
    if (this.#isMoving() && !this.#programme.loops() && Math.min(frame.at, this.now()) >= this.length) {
      this.#setPlaying(false);
    }
  }

  /**
   * Time that passed out of sight does not count.
   * @param {boolean} visible
   */
  setVisible(visible) {
    this.#visible = visible;
    this.#restartClock(this.#surface.choices.at ?? 0);
    this.#tick(false);
  }

  /** Asks for a quick frame, as one of many in a drag. */
  hurry() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.#surface.remember();
      this.#surface.refresh();
    }, SETTLE_MS);
    if (!this.#ticker) this.#surface.refresh();
  }

  /** @param {number} at */
  scrub(at) {
    this.#surface.choices.playing = false;
    this.#programme.sought();
    this.#place(at);
    this.hurry();
  }

  /** @param {number} at */
  pauseAt(at) {
    this.#surface.choices.playing = false;
    this.seek(at);
  }

  /** @param {number} at */
  seek(at) {
    this.#programme.sought();
    this.moveTo(at);
  }

  /**
   * Moves for a reason other than the viewer's choice of a moment.
   * @param {number} at
   */
  moveTo(at) {
    this.#place(at);
    this.#surface.remember();
    this.#surface.refresh();
  }

  /** @param {number} at */
  #place(at) {
    const within = clamp(at, 0, this.length);
    this.#surface.choices.at = within;
    this.#restartClock(within);
    if (!this.#isMoving()) this.#tick(false);
    this.#showToggle();
    this.#showPosition(within);
  }

  #isMoving() {
    return this.isPlaying && this.length > 0;
  }

  /** While it waits for its sound, drawing the same frame again would only slow that. */
  #isHeld() {
    return this.#programme.leader?.now() === this.#surface.choices.at;
  }

  #isFleeting() {
    return this.#isMoving() || this.#settling !== 0;
  }

  /** @param {number} at */
  #restartClock(at) {
    this.#since = { at, ms: performance.now() };
    this.#programme.leader?.follow(this.#visible && this.#isMoving() ? at : null);
  }

  /** @param {boolean} goesOn */
  #tick(goesOn) {
    if (goesOn && this.#visible && this.#isMoving()) {
      this.#ticker ||= setInterval(() => this.#isHeld() || this.#surface.refresh(), FRAME_SECONDS * 1000);
    } else {
      clearInterval(this.#ticker);
      this.#ticker = 0;
    }
  }

  /** @param {number} tookMs */
  #adapt(tookMs) {
    this.#leadMs += (Math.min(tookMs, MOST_LEAD_MS) - this.#leadMs) / 8;
    // One frame that waited for a simulation says nothing about drawing.
    this.#tookMs += (Math.min(tookMs, 2 * SLOW_MS) - this.#tookMs) / 12;
    const change = this.#tookMs > SLOW_MS ? -0.125 : this.#tookMs < QUICK_MS ? 0.125 : 0;
    if (change === 0) return;
    this.#sharpness = clamp(this.#sharpness + change, 0.5, 1);
    this.#tookMs = (SLOW_MS + QUICK_MS) / 2;
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    const { choices } = this.#surface;
    const startsOver = playing && (choices.at === null || this.now() > this.length - FRAME_SECONDS / 2);
    const at = startsOver ? 0 : this.now();
    choices.playing = playing;
    this.seek(at);
  }

  /** @param {number} direction */
  #stepFrame(direction) {
    const rate = this.#programme.frameRate ?? 1 / FRAME_SECONDS;
    this.pauseAt((Math.round(this.now() * rate) + direction) / rate);
  }

  /** @param {number} direction */
  #stepToStop(direction) {
    const [now, stops] = [this.now(), this.#programme.stops()];
    const stop = direction > 0 ? stops.find((at) => at > now + 1e-3) : stops.findLast((at) => at < now - 1e-3);
    this.pauseAt(stop ?? (direction > 0 ? this.length : 0));
  }

  #showToggle() {
    const label = this.isPlaying ? "Pause (Space)" : "Play (Space)";
    if (this.#toggle.title === label) return;
    this.#toggle.title = this.#toggle.ariaLabel = label;
    this.#toggle.replaceChildren(icon(this.isPlaying ? "pause" : "play"));
  }

  /** @param {number} at */
  #showPosition(at) {
    slide(this.#scrubber, at);
    const whole = this.#endless ? "∞" : clock(this.length);
    this.#scrubber.ariaValueText = this.#time.textContent = `${clock(at, this.length)} / ${whole}`;
    // If its width followed its text, the scrubber would shift under the pointer.
    this.#time.style.minWidth = `${clock(this.length).length + whole.length + 1}ch`;
    this.#programme.moved(at);
  }
}
