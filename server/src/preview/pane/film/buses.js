// A lane for each bus of the mix, under the beats.

import { clock, element, icon } from "../dom.js";
import { Lane } from "./lane.js";

/** @import { Block } from "./lane.js" */
/** @import { Sound } from "../questions.js" */

const BUSES = /** @type {const} */ (["voices", "music", "effects", "ambiences"]);
/** Sounds that play at once lie one over the other, as far as this. */
const MOST_ROWS = 3;
/** An overlap that is no longer than this, and less than half of either sound, is a crossfade. */
const CROSSFADE_SECONDS = 1.6;

export class Buses {
  root = element("div", { className: "buses", hidden: true });
  /** @type {Sound[]} */
  #sounds = [];
  #rows;

  /** @param {(sound: Sound, clicks: number) => void} pick */
  constructor(pick) {
    /** @type {(index: number, clicks: number) => void} */
    const pickIndex = (index, clicks) => {
      const sound = this.#sounds[index];
      if (sound) pick(sound, clicks);
    };
    this.#rows = BUSES.map((name) => {
      const rows = Array.from({ length: MOST_ROWS }, () => new Lane("sounds", pickIndex));
      const title = name.replace(/^./, (first) => first.toUpperCase());
      const emblem = element("span", { className: "emblem", title }, icon(name));
      const bus = element("div", { className: `bus ${name}`, role: "group", ariaLabel: title }, emblem);
      this.root.appendChild(bus).append(...rows.map((row) => row.root));
      return rows;
    });
  }

  /** @param {Sound[]} sounds in order */
  setSounds(sounds) {
    this.#sounds = sounds;
    this.root.hidden = sounds.length === 0;
    for (const [bus, lanes] of this.#rows.entries()) {
      const rows = lanes.map(() => /** @type {Block[]} */ ([]));
      for (const [index, sound] of sounds.entries()) {
        if (sound.bus !== bus) continue;
        const row = rows.find((blocks) => fitsAfter(blocks.at(-1), sound)) ?? rows.at(-1);
        const last = row?.at(-1);
        if (last) last.end = Math.min(last.end, sound.start);
        row?.push(block(sound, index));
      }
      for (const [row, lane] of lanes.entries()) lane.setBlocks(rows[row] ?? []);
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} scale pixels a second
   */
  show(from, to, scale) {
    for (const lane of this.#rows.flat()) lane.show(from, to, scale);
  }
}

/**
 * @param {Block | undefined} last
 * @param {Sound} sound
 */
function fitsAfter(last, { start, end }) {
  return !last || last.end - start <= Math.min(CROSSFADE_SECONDS, (last.end - last.start) / 2, (end - start) / 2);
}

/**
 * @param {Sound} sound
 * @param {number} index
 * @returns {Block}
 */
function block({ name, lines, start, end, isBroken }, index) {
  const note = isBroken ? "It cannot be played." : "Double-click to hear it alone.";
  const title = `${name} (line ${lines[0]}, ${clock(end - start)}). ${note}`;
  return { start, end, text: name, title, cue: index, isBroken };
}
