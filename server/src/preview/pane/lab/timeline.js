// A lane for each character and track, under a playhead. It shows as much time as can be read.

import { button, element, icon } from "../dom.js";
import { followDrags } from "../drag.js";
import { drawLanes, drawRuler, PIN, ROW } from "./chart.js";
import { begun, everyCue, SILENCE } from "./score.js";

/** @import { Surface } from "../pane.js" */
/** @import { Playing, Staged } from "../questions.js" */
/** @import { Band, Span } from "./chart.js" */

/**
 * @typedef {object} Listener
 * @property {(at: number) => void} scrub
 * @property {(cue: Playing, focus: boolean) => void} pick
 * @property {(cue: Playing | null) => void} glance is told of the cue under the pointer
 */

/** Calls that go deeper are marked in the editor, but not drawn. */
const MOST_ROWS = 4;
const LANE_GAP = 4;
/** None is near the colour of a warning. */
const HUES = [250, 160, 320, 205, 285, 135];
/** The whole is shown if the middling cue is then as wide as the first. If not, it is made as wide as the second. */
const [LEGIBLE_PIXELS, ROOMY_PIXELS] = [16, 32];
/** Pages that turned faster could not be read. */
const SHORTEST_PAGE_SECONDS = 4;
const MOST_PIXELS_PER_SECOND = 2000;

export class Timeline {
  #surface;
  #score = SILENCE;
  /** @type {Band[]} */
  #bands = [];
  #height = 0;
  #middlingSeconds = 1;
  /** @type {Span} */
  #span = { from: 0, pixelsPerSecond: 1, width: 0 };
  #at = 0;
  /** @type {Playing[]} */
  #lit = [];
  #isDragged = false;
  #names = element("div", { className: "names" });
  #ruler = element("canvas", { className: "ruler" });
  #chart = element("canvas", { className: "chart", role: "img", ariaLabel: "The lines of each lane, over time" });
  #playheads = [0, 1].map(() => element("div", { className: "playhead" }));
  #less = button("Show more time ([)", icon("minus"), () => this.#zoom(1 / 2));
  #more = button("Show less time (])", icon("plus"), () => this.#zoom(2));
  root = element(
    "section",
    { className: "timeline", ariaLabel: "Timeline" },
    element("div", { className: "corner" }, this.#less, this.#more),
    element("div", { className: "head" }, this.#ruler, this.#playheads[0] ?? ""),
    this.#names,
    element("div", { className: "lanes" }, this.#chart, this.#playheads[1] ?? ""),
  );
  keys = { "[": () => this.#zoom(1 / 2), "]": () => this.#zoom(2) };
  #resizes = new ResizeObserver(() => this.#lay());
  #themes = new MutationObserver(() => this.#draw());
  #scheme = matchMedia("(prefers-color-scheme: dark)");

  /**
   * @param {Surface} surface
   * @param {Listener} listener
   */
  constructor(surface, { scrub, pick, glance }) {
    this.#surface = surface;
    /** @type {Playing | null} */
    let clicked = null;
    for (const canvas of [this.#ruler, this.#chart]) {
      followDrags(canvas, {
        drag: (event) => {
          this.#isDragged = true;
          scrub(this.#timeOf(event));
        },
        drop: () => (this.#isDragged = false),
        click: (event) => {
          // The first click of two may have turned the page under the pointer.
          if (event.detail < 2) clicked = canvas === this.#chart ? this.#cueUnder(event) : null;
          if (clicked && everyCue(this.#score).includes(clicked)) pick(clicked, event.detail > 1);
          else scrub(this.#timeOf(event));
        },
      });
    }
    this.#chart.addEventListener("pointermove", (event) => {
      const cue = this.#isDragged ? null : this.#cueUnder(event);
      this.#chart.style.cursor = cue ? "pointer" : "";
      glance(cue);
    });
    this.#chart.addEventListener("pointerleave", () => glance(null));
    this.root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.setVisible(true);
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#resizes.disconnect();
    this.#themes.disconnect();
    this.#scheme.onchange = visible ? () => this.#draw() : null;
    if (!visible) return;
    this.#resizes.observe(this.#ruler);
    this.#themes.observe(document.documentElement, { attributeFilter: ["style"] });
  }

  /** @param {Staged} score */
  setScore(score) {
    this.#score = score;
    const cast = [...new Set(score.lanes.map((lane) => lane.character))].filter((name) => name !== null);
    this.#bands = [];
    this.#height = 0;
    const names = score.lanes.map(({ character, track, rows }, index) => {
      const isScene = character === null && cast.length > 0;
      const hue = isScene ? NaN : (HUES[Math.max(0, cast.indexOf(character ?? "")) % HUES.length] ?? NaN);
      const shown = rows.slice(0, MOST_ROWS);
      this.#bands.push(...shown.map((cues, row) => ({ cues, hue, top: this.#height + row * ROW })));
      const height = shown.length * ROW + LANE_GAP;
      this.#height += height;
      const isUnderItsOwner = character === null || score.lanes[index - 1]?.character === character;
      const parts = track
        ? isUnderItsOwner
          ? [track]
          : [character, track]
        : [character ?? (isScene ? "scene" : "body")];
      const name = element(
        "div",
        { title: parts.join(": "), className: track || isScene ? "quiet" : "" },
        parts.join(": "),
      );
      name.classList.toggle("track", track !== null && isUnderItsOwner);
      name.style.height = `${height}px`;
      return name;
    });
    this.#names.replaceChildren(...names);
    const lengths = Float64Array.from(everyCue(score), ([, start, end]) => end - start).filter(Boolean);
    this.#middlingSeconds = lengths.sort()[lengths.length >> 1] ?? 1;
    this.root.hidden = names.length === 0;
    this.#lay();
  }

  /**
   * @param {number} at
   * @param {Playing[]} lit
   */
  setPosition(at, lit) {
    const isRelit = lit.length !== this.#lit.length || lit.some((cue, index) => cue !== this.#lit[index]);
    const hasMoved = at !== this.#at;
    [this.#at, this.#lit] = [at, lit];
    if ((hasMoved && this.#bringIntoSight()) || isRelit) this.#draw();
    else this.#placePlayhead();
  }

  /** Turns the page when the playhead leaves it, since labels that slide cannot be read. */
  #bringIntoSight() {
    const { from, pixelsPerSecond, width } = this.#span;
    const seconds = width / pixelsPerSecond;
    if (from <= this.#at && this.#at <= from + seconds) return false;
    const nudged = this.#at < from ? from - seconds / 40 : from + seconds / 40;
    this.#panTo(this.#isDragged ? nudged : this.#at - seconds * (this.#at < from ? 0.6 : 0.15));
    return true;
  }

  #fitting() {
    return Math.max(this.#span.width - 1, 1) / Math.max(this.#score.length, 0.1);
  }

  #lay() {
    this.#span.width = this.#ruler.clientWidth;
    if (this.#span.width === 0) return;
    const fitting = this.#fitting();
    const roomy = Math.min(ROOMY_PIXELS / this.#middlingSeconds, this.#span.width / SHORTEST_PAGE_SECONDS);
    const own = fitting * this.#middlingSeconds >= LEGIBLE_PIXELS ? 0 : roomy;
    const wanted = Math.min(this.#surface.choices.pixelsPerSecond ?? own, MOST_PIXELS_PER_SECOND);
    this.#span.pixelsPerSecond = Math.max(wanted, fitting);
    this.#less.ariaDisabled = String(wanted <= fitting);
    this.#more.ariaDisabled = String(this.#span.pixelsPerSecond >= MOST_PIXELS_PER_SECOND);
    this.#panTo(this.#span.from);
    this.#bringIntoSight();
    this.#draw();
  }

  /**
   * @param {number} factor
   * @param {number} pivot the moment that stays where it is
   */
  #zoom(factor, pivot = this.#at) {
    const { from, pixelsPerSecond } = this.#span;
    const wanted = Math.min(pixelsPerSecond * factor, MOST_PIXELS_PER_SECOND);
    // Zoomed right out, it goes on showing the whole as that grows.
    this.#surface.choices.pixelsPerSecond = wanted <= this.#fitting() ? 0 : wanted;
    this.#surface.remember();
    this.#lay();
    this.#panTo(pivot - ((pivot - from) * pixelsPerSecond) / this.#span.pixelsPerSecond);
    this.#draw();
  }

  /** @param {number} from */
  #panTo(from) {
    const { width, pixelsPerSecond } = this.#span;
    this.#span.from = Math.max(0, Math.min(from, this.#score.length - (width - 1) / pixelsPerSecond));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (event.ctrlKey || event.metaKey) {
      this.#zoom(2 ** (-event.deltaY / 200), this.#timeOf(event));
    } else if (isSideways || this.root.scrollHeight <= this.root.clientHeight) {
      this.#panTo(this.#span.from + (event.deltaX + event.deltaY) / this.#span.pixelsPerSecond);
      this.#draw();
    } else return;
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #timeOf({ clientX }) {
    return this.#span.from + (clientX - this.#ruler.getBoundingClientRect().left) / this.#span.pixelsPerSecond;
  }

  /** @param {MouseEvent} event */
  #cueUnder(event) {
    const [at, y] = [this.#timeOf(event), event.clientY - this.#chart.getBoundingClientRect().top];
    const band = this.#bands.find(({ top }) => top <= y && y < top + ROW);
    if (!band) return null;
    const reach = PIN / this.#span.pixelsPerSecond;
    const near = band.cues.slice(Math.max(0, begun(band.cues, at - reach) - 1), begun(band.cues, at + reach));
    const pin = near.findLast(([, start, end]) => start === end && start >= at - reach);
    const bar = near.find(([, start, end]) => start <= at && at < end);
    return (y < band.top + ROW / 2 ? (pin ?? bar) : (bar ?? pin)) ?? null;
  }

  #draw() {
    if (this.#span.width === 0) return;
    drawRuler(this.#ruler, this.#span);
    drawLanes(this.#chart, this.#span, {
      score: this.#score,
      bands: this.#bands,
      height: this.#height,
      lit: this.#lit,
    });
    this.#placePlayhead();
  }

  #placePlayhead() {
    const x = (this.#at - this.#span.from) * this.#span.pixelsPerSecond;
    for (const playhead of this.#playheads) playhead.style.translate = `${x}px`;
  }
}
