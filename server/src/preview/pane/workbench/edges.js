// The border of a set of pixels.

/** More than this is noise, whose outline would hide it. */
const MOST_SEGMENTS = 20_000;

/**
 * Path data with one segment for each straight stretch of the border, or none if there are too many.
 * @param {number} width
 * @param {number} height
 * @param {(pixel: number) => boolean} isInside by a pixel's place, row by row
 */
export function edges(width, height, isInside) {
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && y >= 0 && x < width && y < height && isInside(y * width + x);
  /** @type {string[]} */
  const segments = [];
  for (let y = 0; y <= height && segments.length <= MOST_SEGMENTS; y++) {
    for (const [from, to] of stretches(width, (x) => at(x, y - 1) !== at(x, y))) segments.push(`M${from} ${y}H${to}`);
  }
  for (let x = 0; x <= width && segments.length <= MOST_SEGMENTS; x++) {
    for (const [from, to] of stretches(height, (y) => at(x - 1, y) !== at(x, y))) segments.push(`M${x} ${from}V${to}`);
  }
  return segments.length <= MOST_SEGMENTS ? segments.join("") : "";
}

/**
 * @param {number} length
 * @param {(place: number) => boolean} holds
 */
function* stretches(length, holds) {
  for (let from = 0; from < length; from++) {
    let to = from;
    while (to < length && holds(to)) to++;
    if (to > from) yield [from, to];
    from = to;
  }
}
