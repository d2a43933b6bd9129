// Plays a film's sound from any moment, a chunk at a time, and tells which moment is being heard.

export const RATE = 48_000;
const CHUNK = RATE / 2;
/** Chunks crossfade over this many frames, so that neither an edit nor a change of level clicks. */
const OVERLAP = 240;
/** How much is kept ready, which is also how late an edit may be heard. */
const AHEAD_SECONDS = 1.5;
/** Nothing is scheduled sooner than this, or its start would be lost. */
const LEAD_SECONDS = 0.03;
const REHEARSAL_SECONDS = 5;
const FADE_SECONDS = 0.008;
const TICK_MS = 100;

/**
 * @typedef {object} Wiring
 * @property {() => AudioContext} open
 * @property {(from: number, length: number, alone: string | null) => Promise<Int16Array>} fetch stereo frames
 * @property {(at: number) => Promise<unknown>} rehearse has what comes after a moment decoded
 * @property {(message: string) => void} fail
 */

/**
 * @typedef {object} Part
 * @property {() => number} until
 * @property {string | null} alone the one sound to play
 * @property {number} patienceMs how long its clock waits for the sound, before it goes on without
 */

/**
 * @typedef {object} Run
 * @property {Part} part
 * @property {number} at where it started, in the film's seconds
 * @property {number} waitsUntilMs
 * @property {number | null} anchor the device's frame at which `at` sounds, once sound has come
 * @property {number} next the frames since `at` that have been fetched
 * @property {number} heard the seconds since `at`, which never go back
 * @property {number} rehearsed
 * @property {boolean} isFetching
 * @property {GainNode} output
 */

export class Speaker {
  #wiring;
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Run | null} */
  #run = null;
  #ticker = 0;
  #resting = 0;
  #volume = 1;
  #isRehearsing = false;
  /** Is told often while it plays. */
  onTick = () => {};

  /** @param {Wiring} wiring */
  constructor(wiring) {
    this.#wiring = wiring;
  }

  /** Whether the device runs. A browser holds it back until the page has been touched. */
  get isAwake() {
    return this.#context?.state === "running";
  }

  /**
   * @param {number} at
   * @param {Part} part
   */
  start(at, part) {
    this.stop();
    clearTimeout(this.#resting);
    const context = (this.#context ??= this.#wiring.open());
    const output = context.createGain();
    output.gain.value = this.#volume;
    output.connect(context.destination);
    const waitsUntilMs = performance.now() + part.patienceMs;
    this.#run = { part, at, waitsUntilMs, anchor: null, next: 0, heard: 0, rehearsed: 0, isFetching: false, output };
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.wake();
  }

  wake() {
    if (!this.#run) return;
    this.#context?.resume().then(
      () => this.#tick(),
      () => {},
    );
  }

  stop() {
    const [run, context] = [this.#run, this.#context];
    if (!run || !context) return;
    this.#run = null;
    clearInterval(this.#ticker);
    run.output.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS);
    setTimeout(() => run.output.disconnect(), 2 * TICK_MS);
    this.#resting = setTimeout(() => void context.suspend().catch(() => {}), 2 * TICK_MS);
  }

  /** The moment being heard, or `null` if it is stopped. */
  now() {
    const run = this.#run;
    if (!run) return null;
    const heard =
      run.anchor === null ? (performance.now() - run.waitsUntilMs) / 1000 : this.#heardAt() - run.anchor / RATE;
    run.heard = Math.max(run.heard, heard);
    return run.at + run.heard;
  }

  /** @param {number} seconds by which an edit has moved what is playing */
  shift(seconds) {
    if (this.#run) this.#run.at += seconds;
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.#volume = volume;
    this.#run?.output.gain.setTargetAtTime(volume, this.#context?.currentTime ?? 0, FADE_SECONDS);
  }

  /** The device's time of what is leaving the loudspeaker. */
  #heardAt() {
    return (this.#context?.currentTime ?? 0) - (this.#context?.outputLatency ?? 0);
  }

  #tick() {
    const [run, now] = [this.#run, this.now()];
    if (!run || now === null) return;
    // The device has gone, and must not take the picture with it.
    if (run.anchor !== null && !this.isAwake) return this.start(now, { ...run.part, patienceMs: 0 });
    if (this.isAwake) void this.#feed(run);
    this.onTick();
  }

  /** @param {Run} run */
  async #feed(run) {
    if (run.isFetching) return;
    run.isFetching = true;
    while (this.#run === run && run.next / RATE < run.heard + AHEAD_SECONDS) {
      run.next = Math.max(run.next, Math.round(run.heard * RATE));
      const from = Math.max(0, Math.round(run.at * RATE) + run.next);
      const length = Math.min(CHUNK, Math.round(run.part.until() * RATE) - from);
      if (length <= 0) break;
      try {
        const samples = await this.#wiring.fetch(from, length + OVERLAP, run.part.alone);
        if (this.#run === run) this.#schedule(run, samples);
      } catch (error) {
        // It stays marked as fetching, so a server that has stopped is left in peace.
        run.waitsUntilMs = Math.min(run.waitsUntilMs, performance.now());
        return this.#wiring.fail(/** @type {Error} */ (error).message);
      }
      run.next += length;
      if (this.#run === run && run.part.alone === null) void this.#rehearse(run);
    }
    run.isFetching = false;
  }

  /** @param {Run} run */
  async #rehearse(run) {
    if (this.#isRehearsing || run.heard < run.rehearsed) return;
    [this.#isRehearsing, run.rehearsed] = [true, run.heard + REHEARSAL_SECONDS];
    await this.#wiring.rehearse(run.at + run.heard).catch(() => {});
    this.#isRehearsing = false;
  }

  /**
   * @param {Run} run
   * @param {Int16Array} samples
   */
  #schedule(run, samples) {
    const context = /** @type {AudioContext} */ (this.#context);
    const soonest = Math.ceil((context.currentTime + LEAD_SECONDS) * RATE);
    this.now();
    run.anchor ??= run.heard > 0 ? Math.round((this.#heardAt() - run.heard) * RATE) : soonest;
    // What is late is dropped, so that the rest is on time.
    const skipped = Math.max(0, soonest - run.anchor - run.next);
    const length = samples.length / 2 - skipped;
    if (length <= OVERLAP) return;
    const buffer = context.createBuffer(2, length, RATE);
    for (const channel of [0, 1]) {
      const data = buffer.getChannelData(channel);
      for (let frame = 0; frame < length; frame++) {
        const fade = Math.min(1, (frame + 0.5) / OVERLAP, (length - frame - 0.5) / OVERLAP);
        data[frame] = ((samples[2 * (skipped + frame) + channel] ?? 0) / 32_767) * fade;
      }
    }
    const source = context.createBufferSource();
    source.buffer = buffer;
    source.connect(run.output);
    source.start((run.anchor + run.next + skipped) / RATE);
  }
}
