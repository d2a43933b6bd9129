// A film's chapters, scenes, beats and sounds against time.

import { button, clamp, clock, element, icon } from "../dom.js";
import { followDrags } from "../drag.js";
import { beatAt, NO_FILM } from "./beats.js";
import { Buses } from "./buses.js";
import { Lane } from "./lane.js";

/** @import { Surface } from "../pane.js" */
/** @import { Film, Sound, Stretch } from "../questions.js" */

/**
 * @typedef {object} Gestures
 * @property {(cue: number) => void} pick
 * @property {(sound: Sound, clicks: number) => void} pickSound
 * @property {(at: number) => void} scrub
 */

/** Until the viewer zooms, the usual beat is at least this wide. */
const READABLE_PIXELS = 64;
const MOST_PIXELS_A_SECOND = 400;
const ZOOM_STEP = 1.6;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const TICK_PIXELS = 56;

export class Strip {
  #surface;
  #film = NO_FILM;
  #at = 0;
  #scale = 1;
  /** The width of the view, and how far it is scrolled. Asking at each frame would force a layout. */
  #view = { width: 0, left: 0 };
  #isDragged = false;
  #ruler = element("div", { className: "ticks" });
  #needle = element("div", { className: "needle" });
  #reel = element("div", { className: "reel" });
  root = element("nav", { className: "strip", ariaLabel: "Beats", tabIndex: -1, hidden: true }, this.#reel);
  #lanes;
  #buses;
  keys = {
    "+": () => this.#zoomTo(this.#scale * ZOOM_STEP),
    "=": () => this.#zoomTo(this.#scale * ZOOM_STEP),
    "-": () => this.#zoomTo(this.#scale / ZOOM_STEP),
    0: () => this.#zoomTo(0),
  };
  zoom = element(
    "div",
    { className: "group" },
    button("Zoom out (-), or show the whole film (0)", icon("minus"), this.keys["-"]),
    button("Zoom in (+)", icon("plus"), this.keys["+"]),
  );

  /**
   * @param {Surface} surface
   * @param {Gestures} gestures
   */
  constructor(surface, { pick, pickSound, scrub }) {
    this.#surface = surface;
    this.#lanes = {
      chapters: new Lane("chapters", pick),
      scenes: new Lane("scenes", pick),
      beats: new Lane("beats", pick),
    };
    this.#buses = new Buses(pickSound);
    const courses = Object.values(this.#lanes).map((lane) => lane.root);
    this.#reel.append(this.#ruler, ...courses, this.#buses.root, this.#needle);
    const scrubTo = (/** @type {MouseEvent} */ event) => scrub(this.#timeAt(event));
    followDrags(this.#ruler, {
      drag: (event) => {
        this.#isDragged = true;
        scrubTo(event);
      },
      drop: () => (this.#isDragged = false),
      click: scrubTo,
    });
    this.root.onscroll = () => this.#draw();
    this.root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#lay()).observe(this.root);
  }

  /** @param {Film} film */
  setFilm(film) {
    this.#film = film;
    const { cues } = film;
    /** @param {Stretch} stretch */
    const block = ({ title, first, last }) => {
      const [start, end, text] = [cues[first]?.start ?? 0, cues[last]?.end ?? 0, title ?? ""];
      return { start, end, text, title: `${text} ${clock(end - start)}`.trim(), cue: first };
    };
    const titled = (/** @type {Stretch[]} */ all) => (all.some(({ title }) => title) ? all.map(block) : []);
    this.#lanes.chapters.setBlocks(titled(film.chapters));
    this.#lanes.scenes.setBlocks(titled(film.scenes));
    this.#lanes.beats.setBlocks(
      cues.map(({ id, label, line, start, end }, cue) => {
        const title = `${id ?? ""} ${label} (line ${line}, ${clock(end - start)})`.trim();
        return { start, end, text: label, title, cue };
      }),
    );
    this.root.hidden = cues.length === 0;
    this.#lay();
  }

  /** @param {Sound[]} sounds */
  setSounds(sounds) {
    this.#buses.setSounds(sounds);
    this.#draw();
  }

  /** @param {number} at */
  setPosition(at) {
    const [hasMoved, x, { left, width }] = [at !== this.#at, at * this.#scale, this.#view];
    this.#at = at;
    this.#needle.style.translate = `${x}px`;
    this.#lanes.beats.mark(beatAt(this.#film, at));
    if (hasMoved && !this.#isDragged && (x < left || x > left + width - 8)) {
      this.root.scrollLeft = x - width / 4;
      this.#draw();
    }
  }

  #lay() {
    const { length, cues } = this.#film;
    const width = this.root.clientWidth;
    if (width === 0 || length === 0) return;
    const [isFirst, chosen] = [this.#view.width === 0, this.#surface.choices.pixelsPerSecond];
    this.#scale = Math.max(width / length, chosen ?? (READABLE_PIXELS * cues.length) / length);
    this.#reel.style.width = `${Math.floor(length * this.#scale + 1e-6)}px`;
    this.#needle.style.translate = `${this.#at * this.#scale}px`;
    if (isFirst) this.root.scrollLeft = this.#at * this.#scale - width / 2;
    this.#draw();
  }

  #draw() {
    const { left, width } = (this.#view = { width: this.root.clientWidth, left: this.root.scrollLeft });
    const scale = this.#scale;
    const [from, to] = [
      Math.max(0, left - width / 2) / scale,
      Math.min((left + 1.5 * width) / scale, this.#film.length),
    ];
    for (const lane of [...Object.values(this.#lanes), this.#buses]) lane.show(from, to, scale);
    const step = TICK_SECONDS.find((seconds) => seconds * scale >= TICK_PIXELS) ?? 3600;
    this.#ruler.replaceChildren();
    for (let at = Math.floor(from / step) * step; at < to - TICK_PIXELS / 2 / scale; at += step) {
      this.#ruler.appendChild(element("span", {}, clock(at, 60))).style.left = `${at * scale}px`;
    }
  }

  /**
   * @param {number} scale
   * @param {number} about the moment that stays where it is
   */
  #zoomTo(scale, about = this.#at) {
    const x = clamp(about * this.#scale - this.root.scrollLeft, 0, this.#view.width);
    const showsAll = scale * this.#film.length <= this.#view.width;
    this.#surface.choices.pixelsPerSecond = showsAll ? 0 : Math.min(scale, MOST_PIXELS_A_SECOND);
    this.#surface.remember();
    this.#lay();
    this.root.scrollLeft = about * this.#scale - x;
    this.#draw();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) this.#zoomTo(this.#scale * 2 ** (-event.deltaY / 200), this.#timeAt(event));
    else this.root.scrollLeft += event.deltaX + event.deltaY;
  }

  /** @param {MouseEvent} event */
  #timeAt({ clientX }) {
    return (clientX - this.#reel.getBoundingClientRect().left) / this.#scale;
  }
}
