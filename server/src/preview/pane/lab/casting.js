// What plays and on whom: the whole file or one `define`, its parameters, and the body.

import { element, icon } from "../dom.js";
import { fieldRow } from "../fields.js";
import { PARAMETERS } from "./parameters.js";

/** @import { Surface } from "../pane.js" */
/** @import { Argument, Repertoire } from "../questions.js" */

export class Casting {
  #surface;
  #restart;
  /** @type {Repertoire} */
  #repertoire = { bodies: [], body: null, excerpts: [] };
  #cursorLine = 0;
  #listed = "";
  /** @type {(() => void)[]} Each shows its row's value. */
  #rows = [];
  #excerpts = element("select", { ariaLabel: "What plays", title: "What plays" });
  #bodies = element("select", { ariaLabel: "Body", title: "The body that plays it" });
  #on = element("span", { className: "quiet" }, "on");
  #offer = element("button", { type: "button", className: "offer", onclick: () => this.#takeOffer() });
  #parameters = element("div", { className: "rows" });
  #bar = element("div", { className: "bar" }, this.#excerpts, this.#on, this.#bodies, this.#offer);
  root = element("section", { className: "casting", hidden: true }, this.#bar, this.#parameters);
  keys = { d: () => this.#takeOffer(), Escape: () => this.#surface.choices.excerpt && this.#play(null) };

  /**
   * @param {Surface} surface
   * @param {() => void} restart plays what was chosen from its start
   */
  constructor(surface, restart) {
    this.#surface = surface;
    this.#restart = restart;
    this.#excerpts.onchange = () => this.#play(this.#excerpts.value || null);
    this.#bodies.onchange = () => {
      surface.choices.body = this.#bodies.value === this.#ownBody() ? null : this.#bodies.value;
      this.#changed();
    };
  }

  /** The one that is playing. One that has left the text stays chosen, since an undo may bring it back. */
  get excerpt() {
    return this.#repertoire.excerpts.find(({ id }) => id === this.#surface.choices.excerpt);
  }

  /** @param {Repertoire} repertoire */
  setRepertoire(repertoire) {
    this.#repertoire = repertoire;
    this.#show();
  }

  /** @param {number} line */
  followCursor(line) {
    this.#cursorLine = line;
    this.#showOffer();
  }

  #ownBody() {
    return this.excerpt?.body ?? this.#repertoire.body;
  }

  #offered() {
    const line = this.#cursorLine;
    const around = this.#repertoire.excerpts.findLast(({ start, end }) => start.line <= line && line <= end.line);
    return around === this.excerpt ? undefined : around;
  }

  #takeOffer() {
    const offered = this.#offered();
    if (offered) this.#play(offered.id);
  }

  /** @param {string | null} id */
  #play(id) {
    this.#surface.choices.excerpt = id;
    // In a scene, a body was chosen in place of one character's.
    if (this.#repertoire.body === null) this.#surface.choices.body = null;
    this.#restart();
    this.#changed();
  }

  #changed() {
    this.#show();
    this.#surface.remember();
    this.#surface.refresh();
  }

  #show() {
    const { bodies, body, excerpts } = this.#repertoire;
    const { choices } = this.#surface;
    const own = this.#ownBody();
    const lost = choices.excerpt && !this.excerpt ? [choices.excerpt] : [];
    const whole = body === null ? "The whole scene" : "The whole move";
    const names = [...excerpts.map(({ id }) => [id, id]), ...lost.map((id) => [id, `${whole} (no ${id})`])];
    fill(this.#excerpts, [["", whole], ...names], choices.excerpt ?? "");
    const offered = own === null || bodies.includes(own) ? bodies : [own, ...bodies];
    const chosen = choices.body && bodies.includes(choices.body) ? choices.body : own;
    fill(
      this.#bodies,
      offered.map((name) => [name, name]),
      chosen ?? "",
    );
    this.#bodies.classList.toggle("changed", chosen !== own);
    this.#excerpts.classList.toggle("changed", Boolean(choices.excerpt));
    this.#on.hidden = this.#bodies.hidden = own === null;
    this.root.hidden = own === null && names.length === 0;
    this.#showOffer();
    this.#showParameters();
  }

  #showOffer() {
    const id = this.#offered()?.id;
    this.#offer.hidden = id === undefined;
    if (id === undefined || this.#offer.value === id) return;
    this.#offer.value = id;
    this.#offer.title = `Play ${id} alone (D)`;
    this.#offer.replaceChildren(icon("play"), element("span", {}, element("code", {}, id), " alone"));
  }

  #showParameters() {
    const { id = "", parameters = [] } = this.excerpt ?? {};
    if (JSON.stringify([id, parameters]) !== this.#listed) {
      this.#listed = JSON.stringify([id, parameters]);
      this.#parameters.replaceChildren();
      this.#rows = parameters.map((parameter) => this.#addRow(id, parameter));
    }
    this.#parameters.hidden = parameters.length === 0;
    for (const show of this.#rows) show();
  }

  /**
   * @param {string} id
   * @param {Argument} parameter
   */
  #addRow(id, { name, kind, value: own }) {
    const { choices } = this.#surface;
    const isThis = (/** @type {Argument & { excerpt: string }} */ one) => one.excerpt === id && one.name === name;
    const set = (/** @type {string} */ value) => {
      const others = (choices.arguments ?? []).filter((one) => !isThis(one));
      choices.arguments = value === own ? others : [...others, { excerpt: id, name, kind, value }];
      this.#changed();
    };
    const field = PARAMETERS[kind](name, own, set);
    const row = fieldRow(element("code", {}, name), field.parts, name, () => set(own));
    this.#parameters.append(row.root);
    return () => {
      const argument = choices.arguments?.find((one) => isThis(one) && one.kind === kind);
      field.show(argument?.value ?? own);
      row.showChanged(Boolean(argument));
    };
  }
}

/**
 * A list that has not changed is left alone, as it may be open.
 * @param {HTMLSelectElement} select
 * @param {string[][]} entries each a value and its text
 * @param {string} value
 */
function fill(select, entries, value) {
  const listed = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(listed) !== JSON.stringify(entries)) {
    select.replaceChildren(...entries.map(([value, text]) => new Option(text, value)));
  }
  if (select.value !== value) select.value = value;
}
