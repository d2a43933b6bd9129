// Work that must be redone whenever things change, but never twice at once.

export class Errand {
  #task;
  #due = false;
  #busy = false;
  #active = true;

  /** @param {() => Promise<void>} task reads what it needs at the moment that it starts */
  constructor(task) {
    this.#task = task;
  }

  /** Another round has been called for, so what this one brings is already old. */
  get superseded() {
    return this.#due;
  }

  /** Runs as soon as it may. Any number of calls meanwhile make one round. */
  run() {
    this.#due = true;
    void this.#drain();
  }

  /**
   * An errand that is out of sight does nothing, and catches up when it is back.
   * @param {boolean} active
   */
  setActive(active) {
    this.#active = active;
    void this.#drain();
  }

  async #drain() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#due && this.#active) {
        this.#due = false;
        await this.#task();
      }
    } finally {
      this.#busy = false;
    }
  }
}
