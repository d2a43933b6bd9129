// Every beat's frame, by chapter. Only those in sight are asked for, and only those that changed are drawn.

import { clock, element } from "../dom.js";
import { Errand } from "../errand.js";
import { decode } from "../picture.js";
import { NO_FILM } from "./beats.js";

/** @import { Surface } from "../pane.js" */
/** @import { Film } from "../questions.js" */

/** Of a picture, in CSS pixels: about the widest that a card gets. */
const SIDE = 240;
const PICTURES_KEPT = 160;

class Card {
  canvas = element("canvas", { width: 0, height: 0 });
  scene = element("span", { className: "scene" });
  id = element("b");
  time = element("span", { className: "quiet" });
  words = element("span", { className: "words" });
  root = element(
    "button",
    { type: "button", tabIndex: -1 },
    element("span", { className: "frame" }, this.canvas, this.scene),
    element("span", { className: "slate" }, this.id, this.time),
    this.words,
  );
  /** That of the picture on the canvas. */
  key = "";
  /** The film of which that picture is known to be. */
  film = NO_FILM;
}

export class Storyboard {
  root = element("nav", { className: "storyboard", ariaLabel: "Storyboard", tabIndex: -1, hidden: true });
  #surface;
  #pick;
  #film = NO_FILM;
  /** @type {Card[]} */
  #cards = [];
  /** @type {Set<Element>} */
  #inSight = new Set();
  /** @type {Map<string, ImageBitmap>} The one used last comes last. */
  #pictures = new Map();
  #marked = -1;
  #fetching = new Errand(() => this.#fetch());
  #sight = new IntersectionObserver((changes) => this.#see(changes), { root: this.root, rootMargin: "120px" });

  /**
   * @param {Surface} surface
   * @param {(cue: number, opens: boolean) => void} pick
   */
  constructor(surface, pick) {
    this.#surface = surface;
    this.#pick = pick;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.root.hidden = !isOpen;
    this.setFilm(this.#film);
    this.#cards[this.#marked]?.root.scrollIntoView({ block: "center" });
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#fetching.setActive(visible);
  }

  /** @param {Film} film */
  setFilm(film) {
    this.#film = film;
    if (this.root.hidden) return;
    this.root.style.setProperty("--shape", film.size.join(" / "));
    this.root.classList.toggle("tall", film.size[0] <= film.size[1]);
    for (const { root } of this.#cards.splice(film.cues.length)) {
      this.#sight.unobserve(root);
      this.#inSight.delete(root);
      root.remove();
    }
    const scenes = new Map(film.scenes.map(({ first, title }) => [first, title]));
    for (const [index, cue] of film.cues.entries()) {
      const card = (this.#cards[index] ??= this.#add(index));
      write(card.scene, scenes.get(index) ?? "");
      write(card.id, cue.id ?? cue.label);
      write(card.time, `${clock(cue.start, 60)} · ${clock(cue.end - cue.start)}`);
      write(card.words, cue.id ? cue.label : "");
    }
    for (const heading of this.root.querySelectorAll("h2")) heading.remove();
    for (const { first, title } of film.chapters) if (title) this.#cards[first]?.root.before(element("h2", {}, title));
    this.#fetching.run();
  }

  /** @param {number} index */
  mark(index) {
    if (index === this.#marked) return;
    this.#cards[this.#marked]?.root.removeAttribute("aria-current");
    this.#cards[index]?.root.setAttribute("aria-current", "true");
    this.#cards[index]?.root.scrollIntoView({ block: "nearest" });
    this.#marked = index;
  }

  /** @param {number} index */
  #add(index) {
    const card = new Card();
    card.root.onclick = ({ detail }) => this.#pick(index, detail > 1);
    if (index === this.#marked) card.root.ariaCurrent = "true";
    this.#sight.observe(this.root.appendChild(card.root));
    return card;
  }

  /** @param {IntersectionObserverEntry[]} changes */
  #see(changes) {
    for (const { target, isIntersecting } of changes) this.#inSight[isIntersecting ? "add" : "delete"](target);
    // Memory must not grow with the film.
    for (const card of this.#cards.filter(({ key, root }) => key && !this.#inSight.has(root))) {
      [card.canvas.width, card.key, card.film] = [0, "", NO_FILM];
    }
    this.#fetching.run();
  }

  async #fetch() {
    const film = this.#film;
    const cues = this.#cards.flatMap((card, cue) => (card.film !== film && this.#inSight.has(card.root) ? [cue] : []));
    if (this.root.hidden || cues.length === 0) return;
    const side = Math.round(SIDE * devicePixelRatio);
    const request = { cues, width: side, height: side, has: [...this.#pictures.keys()] };
    // The pane's notice tells why there is no picture.
    const panels = await this.#surface.ask("panels", request).catch(() => []);
    for (const { cue, key, image } of panels) {
      const [picture, card] = [this.#pictures.get(key) ?? (image && (await decode(image))), this.#cards[cue]];
      if (!picture) continue;
      this.#pictures.delete(key);
      this.#pictures.set(key, picture);
      if (!card || film !== this.#film) continue;
      if (card.key !== key) {
        Object.assign(card.canvas, { width: picture.width, height: picture.height });
        card.canvas.getContext("2d")?.drawImage(picture, 0, 0);
      }
      [card.key, card.film] = [key, film];
    }
    for (const [key, picture] of [...this.#pictures].slice(0, -PICTURES_KEPT)) {
      picture.close();
      this.#pictures.delete(key);
    }
    if (panels.length > 0) this.#fetching.run();
  }
}

/**
 * Text that is set again is laid out again, even if it is the same.
 * @param {HTMLElement} holder
 * @param {string} text
 */
function write(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}
