// Marks the lines being played in the editor, with a message only when they change, and few a second.

/** @import { Editor } from "../pane.js" */

const GAP_MS = 80;

export class Marker {
  #editor;
  /** @type {number[]} */
  #lines = [];
  /** @type {string | null} */
  #sent = "";
  #resting = 0;

  /** @param {Editor | undefined} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** @param {number[]} lines */
  mark(lines) {
    this.#lines = [...new Set(lines)].sort((a, b) => a - b);
    this.#send();
  }

  /** An editor's marks move with its edits, so after one the same lines are news. */
  forget() {
    this.#sent = null;
  }

  #send() {
    if (this.#resting || this.#lines.join() === this.#sent) return;
    this.#sent = this.#lines.join();
    this.#editor?.markPlaying(this.#lines);
    this.#resting = setTimeout(() => {
      this.#resting = 0;
      this.#send();
    }, GAP_MS);
  }
}
