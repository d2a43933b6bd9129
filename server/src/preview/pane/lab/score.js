// What plays when. Each row of a lane is in order, so nothing here looks at every cue while it plays.

/** @import { Line, Playing, Staged } from "../questions.js" */

/** A line's pose is taken this long before its end, when the next line's cut or feeling has not come yet. */
const BEFORE_END = 1e-4;

/** @type {Staged} */
export const SILENCE = { kind: "staged", length: 0, endless: false, lines: [], lanes: [] };

/** @param {Playing} cue */
export function poseOf([, start, end]) {
  return Math.max(start, end - BEFORE_END);
}

/**
 * How many of a row's cues have begun.
 * @param {Playing[]} row
 * @param {number} at
 */
export function begun(row, at) {
  let [low, high] = [0, row.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (/** @type {Playing} */ (row[middle])[1] <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * In the order of the lanes, and a call before what it plays.
 * @param {Staged} score
 * @param {number} at
 */
export function underWay({ lanes, length }, at) {
  const within = Math.max(0, Math.min(at, length - BEFORE_END));
  return lanes.flatMap(({ rows }) =>
    rows.flatMap((row) => {
      const cue = row[begun(row, within) - 1];
      return cue && (within < cue[2] || within === cue[1]) ? [cue] : [];
    }),
  );
}

/** @param {Staged} score */
export function everyCue({ lanes }) {
  return lanes.flatMap(({ rows }) => rows.flat());
}

/**
 * @param {Staged} score
 * @param {Playing} cue
 */
export function lineOf({ lines }, [index]) {
  return /** @type {Line} */ (lines[index]);
}

/**
 * The playing of a line of the text that is nearest to a moment, so that moving within a loop
 * stays in its round.
 * @param {Staged} score
 * @param {number} line
 * @param {number} at
 */
export function nearestPlaying(score, line, at) {
  const index = score.lines.findLastIndex(({ start, end }) => start.line <= line && line <= end.line);
  const distance = (/** @type {Playing} */ [, start, end]) => Math.max(start - at, at - end, 0);
  const playings = index < 0 ? [] : everyCue(score).filter((cue) => cue[0] === index);
  // Of two that are as near, the later, since an author reads downwards.
  return playings.sort((a, b) => Math.round(1000 * (distance(a) - distance(b))) || b[1] - a[1])[0];
}
