// Places in an author's text.

/** @import { Cursor, Span } from "./questions.js" */

/**
 * @param {number} line of the previewed file
 * @returns {Span}
 */
export function startOf(line) {
  return { path: null, start: { line, column: 1 }, end: { line, column: 1 } };
}

/**
 * @param {Span} span
 * @returns {Cursor}
 */
export function cursorAt({ path, start }) {
  return { path, ...start };
}
