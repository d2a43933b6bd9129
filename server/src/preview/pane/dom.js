// Building elements. Text only ever goes in as text nodes, so an author's words cannot be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const built = Object.assign(document.createElement(tag), properties);
  built.append(...children);
  return built;
}

/** Outlines on a 16 by 16 grid. */
const ICONS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  first: "M4 3.5v9M12 3.5 7.5 8l4.5 4.5",
  last: "M12 3.5v9M4 3.5 8.5 8 4 12.5",
  reset: "M3 2.5V6h3.5M3.3 6A5 5 0 1 1 3.2 9.5",
  target: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z",
  bulb: "M6.5 14h3M6 11.5c0-2-2-2.5-2-5.5a4 4 0 0 1 8 0c0 3-2 3.5-2 5.5z",
  warning: "M8 2.5 14 13H2zM8 6.8v2.4M8 11.2h.01",
  download: "M8 2.5V10M5 7.5l3 3 3-3M3 13.5h10",
  loop: "M11 2l2 2-2 2M13 4H6a3 3 0 0 0-3 3v.5M5 14l-2-2 2-2M3 12h7a3 3 0 0 0 3-3v-.5",
  onion: "M11 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM6 4.8a4.4 4.4 0 0 0 0 6.4M2.8 5.5a4.4 4.4 0 0 0 0 5",
  balance: "M8 1.8a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4zM8 7.2v4M2.5 13.5h11",
  sound: "M2 6v4h2.5L8 13V3L4.5 6zM10.5 6a2.8 2.8 0 0 1 0 4M12.3 4a5.6 5.6 0 0 1 0 8",
  muted: "M2 6v4h2.5L8 13V3L4.5 6zM10.8 6.2l3.4 3.6M14.2 6.2l-3.4 3.6",
  voices:
    "M3.5 3h9A1.5 1.5 0 0 1 14 4.5v5a1.5 1.5 0 0 1-1.5 1.5H8l-3 2.5V11H3.5A1.5 1.5 0 0 1 2 9.5v-5A1.5 1.5 0 0 1 3.5 3z",
  music:
    "M6 12V3.5l7-1.5v8.5M6 12a1.8 1.8 0 1 1-3.6 0A1.8 1.8 0 0 1 6 12zM13 10.5a1.8 1.8 0 1 1-3.6 0 1.8 1.8 0 0 1 3.6 0z",
  effects: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
  ambiences: "M2 5.5q2-2.5 4 0t4 0 4 0M2 10.5q2-2.5 4 0t4 0 4 0",
  grid: "M2.5 3h4.5v4H2.5zM9 3h4.5v4H9zM2.5 9H7v4H2.5zM9 9h4.5v4H9z",
  dice: "M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM5.2 5.2h.01M8 8h.01M10.8 10.8h.01",
};

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes = {}, ...children) {
  const built = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, String(value));
  built.append(...children);
  return built;
}

/** @param {keyof ICONS} name */
export function icon(name) {
  return shape(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    shape("path", { d: ICONS[name] }),
  );
}

/**
 * Moves a slider, and fills its track as far as the thumb.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function slide(slider, value) {
  const [min, max] = [Number(slider.min), Number(slider.max)];
  slider.value = String(value);
  slider.style.setProperty("--filled", `${max > min ? (100 * (value - min)) / (max - min) : 0}%`);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} label
 * @param {Node | string} face
 * @param {() => void} onclick
 */
export function button(label, face, onclick) {
  return element("button", { type: "button", title: label, ariaLabel: label, onclick }, face);
}

/**
 * A message, with what it has between backticks set as code.
 * @param {string} message
 */
export function prose(message) {
  return message.split("`").map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

/**
 * Tenths below a minute, where they matter.
 * @param {number} seconds
 * @param {number} [longest] the longest time that is shown beside it
 */
export function clock(seconds, longest = seconds) {
  if (longest < 60) return `${seconds.toFixed(1)} s`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {string} name of a file */
export function withoutExtension(name) {
  return name.replace(/\.[^.]*$/, "");
}
