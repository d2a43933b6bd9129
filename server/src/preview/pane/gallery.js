// A folder's works as cards. Only the cards in sight ask for pictures.

import { clock, element, prose } from "./dom.js";
import { Feed } from "./feed.js";
import { fittingZoom, paint, room, setZoom } from "./picture.js";

/** @import { Update } from "./feed.js" */
/** @import { Gallery } from "./protocol.js" */
/** @import { Transport } from "./transport.js" */

/** @type {Record<string, string | undefined>} */
const HEADINGS = {
  ips: "Props",
  motion: "Moves and scenes",
  mesa: "Films",
  lamina: "Láminas",
  take: "Takes",
  wgsl: "Materias",
};

export class GalleryPage {
  #title = element("h1");
  #status = element("p", { className: "quiet", role: "status" });
  #shelves = element("div");
  root = element("main", { className: "gallery" }, element("header", {}, this.#title, this.#status), this.#shelves);
  #transport;
  /** @type {Map<number, Card>} */
  #cards = new Map();
  #listed = "";

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  async refresh() {
    try {
      this.#list(/** @type {Gallery} */ (await this.#transport.request({ type: "gallery" })));
      for (const card of this.#cards.values()) card.feed.refresh();
    } catch (error) {
      this.#status.textContent = /** @type {Error} */ (error).message;
    }
  }

  /** @param {Gallery} gallery */
  #list(gallery) {
    if (JSON.stringify(gallery) === this.#listed) return;
    this.#listed = JSON.stringify(gallery);
    const { title, works } = gallery;
    document.title = this.#title.textContent = title;
    this.#status.textContent = works.length
      ? "Open one to play with it. Save a file and its picture follows."
      : "No .ips, .motion or .mesa file is here yet. Save one and it will appear.";
    const known = this.#cards;
    this.#cards = new Map(
      works.map((work) => [work.number, known.get(work.number) ?? new Card(this.#transport, work)]),
    );
    const shelves = [...new Set(works.map((work) => work.language))].map((language) => {
      const cards = works
        .filter((work) => work.language === language)
        .flatMap((work) => this.#cards.get(work.number) ?? []);
      const heading = element(
        "h2",
        {},
        HEADINGS[language] ?? "",
        element("span", { className: "quiet" }, `.${language}`),
      );
      return element("section", {}, heading, element("div", { className: "cards" }, ...cards.map((card) => card.root)));
    });
    this.#shelves.replaceChildren(...shelves);
  }
}

class Card {
  #canvas = element("canvas", { width: 0, height: 0, ariaHidden: "true" });
  #holder = element("div", { className: "thumbnail" }, this.#canvas);
  #facts = element("span", { className: "quiet" });
  #notice = element("div", { className: "notice", hidden: true });

  /**
   * @param {Transport} transport
   * @param {Gallery["works"][number]} work
   */
  constructor(transport, { number, name, folder }) {
    const path = element(
      "span",
      { className: "name" },
      element("span", { className: "quiet" }, folder && `${folder}/`),
      name,
    );
    this.root = element(
      "a",
      { className: "card", href: `${number}/` },
      element("div", { className: "screen" }, this.#holder, this.#notice),
      element("div", { className: "legend" }, path, this.#facts),
    );
    const wish = () => ({ seed: null, at: null, playing: false, ...room(this.#holder) });
    this.feed = new Feed(transport, number, wish, (update) => this.#update(update));
    this.feed.setActive(false);
    const sight = new IntersectionObserver((entries) => this.feed.setActive(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: "300px",
    });
    sight.observe(this.root);
    new ResizeObserver(() => this.feed.refresh()).observe(this.#holder);
  }

  /** @param {Update} update */
  #update({ stale, notice, outline, frame }) {
    if (outline) {
      this.root.dataset.kind = outline.kind;
      if (outline.kind === "still") this.#facts.textContent = `${outline.width} × ${outline.height}`;
      else this.#facts.textContent = outline.kind === "staged" && outline.endless ? "endless" : clock(outline.length);
    }
    if (frame) {
      paint(this.#canvas, frame.bitmap);
      setZoom(this.#canvas, fittingZoom(this.#canvas, this.#holder));
    }
    this.root.classList.toggle("stale", stale);
    this.#notice.hidden = !notice;
    if (!notice) return;
    this.#notice.dataset.severity = notice.severity;
    const place = notice.line === null ? "" : `Line ${notice.line}: `;
    this.#notice.replaceChildren(element("span", { className: "message" }, place, ...prose(notice.message)));
  }
}
