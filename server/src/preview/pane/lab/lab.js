// The pane of a move or a scene: puts its parts together, and ties the playhead to the text.

import { element, icon, withoutExtension } from "../dom.js";
import { followDrags } from "../drag.js";
import { Errand } from "../errand.js";
import { exportMenu } from "../export-menu.js";
import { pointOn } from "../picture.js";
import { Playback } from "../playback.js";
import { Switch } from "../switch.js";
import { Caption } from "./caption.js";
import { Casting } from "./casting.js";
import { Marker } from "./marker.js";
import { everyCue, lineOf, nearestPlaying, poseOf, SILENCE, underWay } from "./score.js";
import { Timeline } from "./timeline.js";
import { Viewpoint } from "./viewpoint.js";

/** @import { Update } from "../feed.js" */
/** @import { Surface } from "../pane.js" */
/** @import { Cursor, Line, Playing } from "../questions.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

export class Lab {
  #surface;
  #playback;
  #viewpoint;
  #timeline;
  #casting;
  #marker;
  #caption = new Caption();
  #speed = element("select", { ariaLabel: "Speed", title: "Speed (< and >)" });
  #score = SILENCE;
  #name = "";
  #isStale = false;
  #visible = true;
  /** The moment of the frame on show. */
  #shownAt = 0;
  /** @type {Line | null} The line that the playhead is said to be on. */
  #line = null;
  /** @type {Line | null} The one that was last asked for, which wins over others that play with it. */
  #wanted = null;
  /** @type {Cursor | null} The viewer's own choice of moment holds until the cursor moves again. */
  #cursor = null;
  /** @type {Cursor | null} One on a line with no cue, whose moment only the run can tell. */
  #uncued = null;
  #finding = new Errand(() => this.#findMoment());
  /** @type {Record<string, (() => unknown) | undefined>} */
  keys;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    this.#marker = new Marker(surface.editor);
    const loop = new Switch(surface, "loop", true);
    loop.dress("Loop (L)", icon("loop"));
    let loops = loop.on;
    const playback = (this.#playback = new Playback(surface, {
      // A move is judged in motion.
      startsByItself: !matchMedia("(prefers-reduced-motion: reduce)").matches,
      loops: () => loops,
      stops: () =>
        everyCue(this.#score)
          .map(poseOf)
          .sort((a, b) => a - b),
      moved: (at) => this.#showPosition(at),
      sought: () => {
        this.#cursor = this.#wanted = null;
        this.#caption.say(null);
      },
    }));
    loop.onFlip = () => playback.retime(() => (loops = loop.on));
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
    this.#speed.onchange = () => this.#setSpeed(Number(this.#speed.value));
    this.#showSpeed();

    const viewpoint = (this.#viewpoint = new Viewpoint(surface, () => playback.hurry()));
    this.#timeline = new Timeline(surface, {
      scrub: (at) => playback.scrub(at),
      pick: (cue, focus) => this.#pick(cue, focus),
      glance: (cue) => this.#caption.point(cue && lineOf(this.#score, cue)),
    });
    this.#casting = new Casting(surface, () => {
      surface.choices.playing = null;
      playback.seek(0);
    });
    const exports = exportMenu(surface, {
      name: () => [withoutExtension(this.#name), this.#casting.excerpt?.id].filter(Boolean).join("-"),
      choices: [
        ["This pose", "png", () => ({ what: "picture", at: playback.now(), lens: viewpoint.lens })],
        ["Animation", "gif", () => ({ what: "animation", lens: viewpoint.lens })],
        ["Skeletons", "bvh", () => ({ what: "skeletons" }), () => !this.#isFlat],
      ],
      say: (message) => this.#caption.say(message),
    });
    const pace = element("div", { className: "group" }, loop.root, this.#speed);
    const tools = element("div", { className: "bar settings" }, pace, viewpoint.root, exports);
    const bars = element("div", { className: "bars" }, playback.root, tools);
    this.root = element("div", { className: "lab" }, bars, this.#timeline.root, this.#caption.root, this.#casting.root);
    // After a click on a button, Space must play rather than press it again.
    this.root.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && target instanceof Element && !target.closest("input, select")) surface.stage.focus();
    });

    const glass = element("div", { className: "glass", onwheel: (event) => viewpoint.wheel(event) });
    followDrags(glass, {
      drag: (_, across, down) => viewpoint.drag(across, down),
      click: (event) => void (this.#isFlat || this.#trace(event)),
    });
    surface.board.append(glass);

    const shiftSpeed = (/** @type {number} */ by) =>
      this.#setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed);
    this.keys = {
      ...playback.keys,
      ...viewpoint.keys,
      ...this.#timeline.keys,
      ...this.#casting.keys,
      l: () => loop.flip(),
      "<": () => shiftSpeed(-1),
      ">": () => shiftSpeed(1),
      Enter: () => this.#line && this.#reveal(this.#line, true),
    };
  }

  /** A materia or a lámina plays here too, with no stage to go round and no lines to trace. */
  get #isFlat() {
    return /\.(wgsl|lamina)$/i.test(this.#name);
  }

  /** @param {Update} update */
  update({ name, stale, repertoire, outline, frame }) {
    this.#name = name ?? this.#name;
    this.#viewpoint.root.hidden = this.#isFlat;
    this.#isStale = stale;
    if (stale) this.#marker.mark([]);
    if (repertoire) this.#casting.setRepertoire(repertoire);
    if (outline?.kind === "staged") {
      this.#score = outline;
      this.#wanted = null;
      this.#playback.setLength(outline.length, outline.endless);
      this.#timeline.setScore(outline);
      this.#marker.forget();
      this.#caption.say(null);
      this.#caption.point(null);
      if (this.#cursor) this.#showCursor(this.#cursor, false);
    }
    if (frame) {
      this.#shownAt = frame.at;
      this.#viewpoint.own = frame.camera ?? this.#viewpoint.own;
    }
    this.#playback.shown(frame);
  }

  moment() {
    return { ...this.#playback.moment(), lens: this.#viewpoint.lens };
  }

  room() {
    return this.#playback.room();
  }

  lay() {
    this.#playback.lay();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    this.#playback.setVisible(visible);
    this.#timeline.setVisible(visible);
    this.#finding.setActive(visible);
    this.#showPosition(this.#playback.now());
  }

  /**
   * @param {Cursor} cursor
   * @param {boolean} isVisit the author went to another line, rather than typed
   */
  followCursor(cursor, isVisit) {
    if (cursor.path !== null) return;
    this.#cursor = cursor;
    this.#casting.followCursor(cursor.line);
    this.#showCursor(cursor, isVisit);
  }

  /**
   * A move that started by itself stops for a visit to a line. One that the author started plays on,
   * so that it can be tuned as it loops.
   * @param {Cursor} cursor
   * @param {boolean} isVisit
   */
  #showCursor(cursor, isVisit) {
    const { choices } = this.#surface;
    if (this.#playback.isPlaying && !(isVisit && choices.playing === null)) return;
    const cue = nearestPlaying(this.#score, cursor.line, this.#playback.isPlaying ? 0 : this.#playback.now());
    this.#uncued = cue ? null : cursor;
    if (cue) this.#showPose(poseOf(cue), lineOf(this.#score, cue));
    else this.#finding.run();
  }

  async #findMoment() {
    const cursor = this.#uncued;
    const at = cursor && (await this.#surface.ask("moment", { cursor }).catch(() => null));
    // A moment that the viewer chose meanwhile has dropped the cursor.
    if (at !== null && cursor === this.#cursor && !this.#finding.superseded) this.#showPose(at, null);
  }

  /**
   * @param {number} at
   * @param {Line | null} line
   */
  #showPose(at, line) {
    this.#surface.choices.playing = false;
    this.#wanted = line;
    this.#caption.say(null);
    this.#playback.moveTo(at);
  }

  /** @param {number} at */
  #showPosition(at) {
    const cues = underWay(this.#score, at);
    const lines = cues.map((cue) => lineOf(this.#score, cue));
    const newest = cues.toSorted((a, b) => a[1] - b[1]).at(-1);
    const wanted = this.#playback.isPlaying ? null : this.#wanted;
    this.#line = wanted ?? lines.find((line) => line.warning) ?? (newest ? lineOf(this.#score, newest) : null);
    this.#caption.play(this.#line);
    this.#timeline.setPosition(at, cues);
    this.#marker.mark(this.#visible && !this.#isStale ? lines.map(({ start }) => start.line) : []);
  }

  /**
   * @param {Playing} cue
   * @param {boolean} focus
   */
  #pick(cue, focus) {
    const line = lineOf(this.#score, cue);
    const playsOn = this.#surface.choices.playing === true;
    if (playsOn) this.#playback.seek(cue[1]);
    else this.#playback.pauseAt(poseOf(cue));
    // The editor's cursor is there now, so the picture follows that line through edits.
    this.followCursor({ path: null, ...line.start }, false);
    this.#reveal(line, focus);
  }

  /**
   * @param {Pick<Line, "start" | "end">} line
   * @param {boolean} focus
   */
  #reveal({ start, end }, focus) {
    this.#casting.followCursor(this.#surface.editor ? start.line : 0);
    this.#surface.editor?.reveal({ path: null, start, end }, focus);
  }

  /** @param {MouseEvent} event */
  async #trace(event) {
    const [at, point] = [this.#shownAt, pointOn(this.#surface.canvas, event)];
    try {
      const place = await this.#surface.ask("trace", { at, ...point, lens: this.#viewpoint.lens });
      if (!this.#visible) return;
      if (!place) return this.#caption.say(this.#playback.isPlaying ? null : "No line has moved that.");
      this.#playback.pauseAt(at);
      this.#caption.say({ start: place.start, label: place.text, warning: null });
      this.#reveal(place, event.detail > 1);
    } catch (error) {
      this.#caption.say(/** @type {Error} */ (error).message);
    }
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#playback.retime(() => (this.#surface.choices.speed = speed));
    this.#showSpeed();
  }

  #showSpeed() {
    this.#speed.value = String(this.#playback.speed);
    this.#speed.classList.toggle("changed", this.#playback.speed !== 1);
  }
}
