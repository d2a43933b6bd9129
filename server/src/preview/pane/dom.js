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
  dice: "M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM5.2 5.2h.01M8 8h.01M10.8 10.8h.01",
};

/** @param {keyof ICONS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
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
