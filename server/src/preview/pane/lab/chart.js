// Drawing the lanes. A canvas costs the same for ten cues as for ten thousand.

import { begun, lineOf } from "./score.js";

/** @import { Playing, Staged } from "../questions.js" */

/**
 * One row of cues, placed.
 * @typedef {{ cues: Playing[], top: number, hue: number }} Band
 */

/**
 * The stretch of time in sight.
 * @typedef {{ from: number, pixelsPerSecond: number, width: number }} Span
 */

export const ROW = 20;
export const RULER = 18;
/** Half the width of a line that takes no time. */
export const PIN = 4;
const TICKS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];
const TICK_PIXELS = 52;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function prepare(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.style.height = `${height}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // The theme reaches a canvas through properties that resolve to colours.
  const style = getComputedStyle(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${style.fontFamily}`;
  pen.textBaseline = "middle";
  return { pen, ink: style.color, warning: style.borderTopColor, error: style.borderBottomColor };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Span} span
 */
export function drawRuler(canvas, { from, pixelsPerSecond, width }) {
  const { pen, ink } = prepare(canvas, width, RULER);
  const step = TICKS.find((seconds) => seconds * pixelsPerSecond >= TICK_PIXELS) ?? 600;
  pen.fillStyle = ink;
  for (let tick = Math.max(0, Math.floor(from / step)); (tick * step - from) * pixelsPerSecond < width; tick++) {
    const x = Math.round((tick * step - from) * pixelsPerSecond);
    const label = `${Number((tick * step).toFixed(2))} s`;
    pen.globalAlpha = 0.3;
    pen.fillRect(x, 4, 1, RULER - 6);
    pen.globalAlpha = 0.7;
    if (x >= 0 && x + 4 + pen.measureText(label).width < width) pen.fillText(label, x + 4, RULER / 2 + 1);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Span} span
 * @param {{ score: Staged, bands: Band[], height: number, lit: Playing[] }} content
 */
export function drawLanes(canvas, { from, pixelsPerSecond, width }, { score, bands, height, lit }) {
  const { pen, ink, warning, error } = prepare(canvas, width, height);
  const xOf = (/** @type {number} */ at) => (at - from) * pixelsPerSecond;
  for (const { cues, top, hue } of bands) {
    const own = Number.isNaN(hue) ? "oklch(0.66 0.01 260)" : `oklch(0.68 0.13 ${hue})`;
    const inSight = cues.slice(Math.max(0, begun(cues, from) - 1), begun(cues, from + width / pixelsPerSecond));
    const colourOf = (/** @type {Playing} */ cue) => {
      const severity = lineOf(score, cue).warning?.severity;
      return severity ? (severity === "error" ? error : warning) : own;
    };
    let reached = -Infinity;
    for (const cue of inSight) {
      const [left, right] = [Math.max(xOf(cue[1]), -8), Math.min(xOf(cue[2]), width + 8)];
      const { label, warning: trouble } = lineOf(score, cue);
      // Cues too thin to tell apart are drawn as one, but a warning is never passed over.
      if (cue[1] === cue[2] || (right < reached + 1 && !trouble)) continue;
      reached = Math.max(right, left + 2);
      const across = Math.max(right - left - 1, trouble ? 2 : 1);
      pen.fillStyle = colourOf(cue);
      pen.globalAlpha = lit.includes(cue) ? 0.55 : across < 4 ? 0.6 : 0.24;
      pen.beginPath();
      pen.roundRect(left, top + 1, across, ROW - 2, across < 8 ? 0 : 3);
      pen.fill();
      pen.globalAlpha = 1;
      if (trouble) pen.fillRect(left, top + ROW - 3, across, 2);
      pen.fillStyle = ink;
      const inset = Math.max(left, 0) + 6;
      pen.fillText(shortened(pen, trouble ? `⚠\ufe0e ${label}` : label, right - inset - 3), inset, top + ROW / 2 + 0.5);
    }
    reached = -Infinity;
    for (const cue of inSight) {
      const x = xOf(cue[1]);
      if (cue[1] !== cue[2] || x < reached) continue;
      reached = x + 2;
      pen.fillStyle = colourOf(cue);
      pen.fill(new Path2D(`M${x - PIN} ${top}h${2 * PIN}l${-PIN} ${1.75 * PIN}z`));
    }
  }
}

/**
 * Empty where too little of it would fit to be read.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} label
 * @param {number} room
 */
function shortened(pen, label, room) {
  if (room < 10) return "";
  const whole = pen.measureText(label).width;
  if (whole <= room) return label;
  const letters = [...label];
  for (let count = Math.ceil((letters.length * room) / whole); count >= 4; count--) {
    const text = `${letters.slice(0, count).join("").trimEnd()}…`;
    if (pen.measureText(text).width <= room) return text;
  }
  return label.startsWith("⚠") ? "⚠\ufe0e" : "";
}
