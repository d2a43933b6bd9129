// Finding beats: by time, by line, and again after an edit.

/** @import { Cue, Film, Stretch } from "../questions.js" */

/** @type {Film} */
export const NO_FILM = { kind: "film", length: 0, size: [16, 9], materias: false, cues: [], chapters: [], scenes: [] };

/** A moment this near the end of a beat would be taken for the next one's. */
const LAST_INSTANT = 0.01;

/**
 * @param {Film} film
 * @param {number} at
 */
export function beatAt({ cues }, at) {
  return Math.max(
    0,
    cues.findLastIndex((cue) => cue.start <= at),
  );
}

/**
 * Of a beat that plays more than once, the last time up to `at`. -1 on a line outside any.
 * @param {Film} film
 * @param {number} line
 * @param {number} at
 */
export function beatOnLine({ cues }, line, at) {
  const holds = (/** @type {Cue} */ cue) => cue.line <= line && line <= cue.lastLine;
  const latest = cues.findLastIndex((cue) => holds(cue) && cue.start <= at);
  return latest >= 0 ? latest : cues.findIndex(holds);
}

/**
 * @param {Stretch[]} stretches
 * @param {number} beat
 */
export function titleAround(stretches, beat) {
  return stretches.find(({ first, last }) => first <= beat && beat <= last)?.title ?? null;
}

/**
 * The same moment of the same beat, in the film that an edit has made.
 * @param {number} at
 * @param {Film} before
 * @param {Film} after
 */
export function carried(at, before, after) {
  const index = beatAt(before, at);
  const [was, is] = [before.cues[index], after.cues[successor(index, before.cues, after.cues)]];
  if (!was || !is) return Math.min(at, after.length);
  if (at === was.poster) return is.poster;
  if (at >= before.length) return after.length;
  return Math.max(is.start, Math.min(at + (is.start - was.start), is.end - LAST_INSTANT));
}

/**
 * Ids count by position, so beats are matched by their text: from the start, from the end, and then between.
 * @param {number} index
 * @param {Cue[]} before
 * @param {Cue[]} after
 */
function successor(index, before, after) {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[head]?.signature === after[head]?.signature) head++;
  while (head + tail < shared && before.at(-1 - tail)?.signature === after.at(-1 - tail)?.signature) tail++;
  if (index < head) return index;
  if (index >= before.length - tail) return index + after.length - before.length;
  const moved = after.slice(head, after.length - tail).findIndex((cue) => cue.signature === before[index]?.signature);
  if (moved >= 0) return head + moved;
  return Math.min(index, Math.max(head, after.length - tail - 1), after.length - 1);
}
