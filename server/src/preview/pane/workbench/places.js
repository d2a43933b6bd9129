// A statement, as something to read and to click.

import { element } from "../dom.js";

/** @import { Surface } from "../pane.js" */
/** @import { Place } from "../questions.js" */

/**
 * @typedef {object} Attention
 * @property {(place: Place | null) => void} glance is told while the pointer or the focus is on a place
 * @property {(place: Place) => void} hold is told of a click
 */

/**
 * @param {Place} place
 * @param {boolean} isBrief leaves out the previewed file's name
 */
export function placeName({ path, file, start }, isBrief) {
  return path === null && isBrief ? `line ${start.line}` : `${file}:${start.line}`;
}

/**
 * @param {Surface} surface
 * @param {Place} place
 * @param {Attention} attention
 */
export function placeButton(surface, place, attention) {
  const [enter, leave] = [() => attention.glance(place), () => attention.glance(null)];
  return element(
    "button",
    {
      type: "button",
      title: place.text,
      onclick: () => {
        attention.hold(place);
        surface.editor?.reveal(place, true);
      },
      onpointerenter: enter,
      onfocus: enter,
      onpointerleave: leave,
      onblur: leave,
    },
    placeName(place, Boolean(surface.editor)),
  );
}
