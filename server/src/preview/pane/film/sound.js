// A film's sound in the pane: what plays with the picture, its volume, and one sound heard alone.

import { button, clamp, element, icon, slide } from "../dom.js";
import { Errand } from "../errand.js";
import { bytesOf } from "../picture.js";
import { RATE, Speaker } from "./speaker.js";

/** @import { Surface } from "../pane.js" */
/** @import { Sound } from "../questions.js" */

/** How long the picture waits for its sound. */
const PATIENCE_MS = 3000;
/** A smaller move of the playhead is no reason to start again. */
const SAME_SECONDS = 0.1;
/** The lanes wait for a pause in the typing. */
const PAUSE_MS = 250;
/** An audition goes on for the echoes of its sound. */
const TAIL_SECONDS = [0, 0, 3, 0];
const VOLUME_STEP = 0.1;

/**
 * @typedef {object} Listener
 * @property {() => number} length of the film
 * @property {(sounds: Sound[]) => void} show
 * @property {() => void} retime is told when sound comes or goes, which changes the clock
 * @property {(message: string) => void} say
 */

export class Soundtrack {
  #surface;
  #listener;
  #speaker;
  /** @type {Sound[]} */
  #sounds = [];
  /** @type {Sound | null} */
  #auditioned = null;
  #lanes = new Errand(() => this.#fetchLanes(false));
  /** Apart from the other, since reading every file may take long. */
  #settledLanes = new Errand(() => this.#fetchLanes(true));
  #pause = 0;
  #revision = 0;
  #mute = button("Mute (M)", icon("sound"), () => this.#flipMute());
  #slider = element("input", { type: "range", min: "0", max: "1", step: "0.05", ariaLabel: "Volume" });
  /** Shown during an audition. */
  stopper = element("button", { type: "button", className: "audition", hidden: true });
  root = element("div", { className: "group volume", hidden: true }, this.#mute, this.#slider);
  keys = {
    m: () => this.#flipMute(),
    ArrowUp: () => this.#setVolume(this.#volume + VOLUME_STEP),
    ArrowDown: () => this.#setVolume(this.#volume - VOLUME_STEP),
    Escape: () => this.#endAudition(),
  };

  /**
   * @param {Surface} surface
   * @param {Listener} listener
   */
  constructor(surface, listener) {
    this.#surface = surface;
    this.#listener = listener;
    this.#speaker = new Speaker({
      open: () => new AudioContext({ sampleRate: RATE }),
      fetch: async (from, length, alone) =>
        new Int16Array(bytesOf(await surface.ask("samples", { from, length, alone })).buffer),
      rehearse: (at) => surface.ask("rehearsal", { at }),
      fail: listener.say,
    });
    this.#speaker.onTick = () => this.#showAudition();
    this.#slider.title = "Volume (↑ ↓)";
    this.#slider.oninput = () => this.#setVolume(this.#slider.valueAsNumber);
    this.stopper.onclick = () => (this.#speaker.isAwake ? this.#endAudition() : this.#speaker.wake());
    // A page that was reloaded while it played may sound only after a touch.
    for (const type of ["click", "keydown"]) surface.stage.addEventListener(type, () => this.#speaker.wake());
    this.#showVolume();
  }

  /** @param {number | null} at the playhead, or `null` if it does not move */
  follow(at) {
    if (at !== null) this.#endAudition();
    if (this.#auditioned) return;
    if (at === null || this.#isMuted || this.#sounds.length === 0) return this.#speaker.stop();
    if (Math.abs((this.#speaker.now() ?? Infinity) - at) < SAME_SECONDS) return;
    this.#speaker.start(at, { until: this.#listener.length, alone: null, patienceMs: PATIENCE_MS });
  }

  /** The moment of the film that is being heard, if it is. */
  now() {
    return this.#auditioned ? null : this.#speaker.now();
  }

  /** @param {number} seconds by which an edit has moved the playhead's beat */
  shift(seconds) {
    if (!this.#auditioned) this.#speaker.shift(seconds);
  }

  /** The text or a file may have changed. */
  refresh() {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#lanes.run(), this.#revision++ === 0 ? 0 : PAUSE_MS);
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (!visible) this.#endAudition();
    for (const errand of [this.#lanes, this.#settledLanes]) errand.setActive(visible);
    if (visible) this.refresh();
  }

  /**
   * The first time that a line plays a sound, in the newest text.
   * @param {number} line
   * @param {string} name
   */
  async find(line, name) {
    const { sounds } = await this.#surface.ask("lanes", { settled: false });
    return sounds.find((sound) => sound.name === name && sound.lines.includes(line));
  }

  /** @param {Sound} sound */
  audition(sound) {
    if (sound.isBroken) return this.#tellBroken(sound);
    // A take may be several files.
    const files = this.#sounds.filter(({ bus, name }) => bus === 0 && name === sound.name);
    const end = Math.max(sound.end + (TAIL_SECONDS[sound.bus] ?? 0), ...files.map((file) => file.end));
    this.#auditioned = { ...sound, end };
    this.#speaker.start(sound.start, { until: () => end, alone: sound.name, patienceMs: Infinity });
    this.#showAudition();
  }

  get #volume() {
    return this.#surface.choices.volume ?? 1;
  }

  get #isMuted() {
    return this.#surface.choices.muted === true;
  }

  /** @param {boolean} settled */
  async #fetchLanes(settled) {
    const revision = this.#revision;
    const lanes = await this.#surface.ask("lanes", { settled }).catch(() => null);
    // After an edit, a slow answer is of an older text than the lanes on show.
    if (!lanes || (settled && revision !== this.#revision)) return;
    const [broken, wasBroken] = [lanes.sounds, this.#sounds].map((all) => all.find((one) => one.isBroken));
    if (broken && broken.name !== wasBroken?.name) this.#tellBroken(broken);
    const hadSound = this.#sounds.length > 0;
    this.#listener.show((this.#sounds = lanes.sounds));
    this.root.hidden = lanes.sounds.length === 0;
    if (hadSound === this.root.hidden) this.#listener.retime();
    if (!lanes.isSettled && !settled) this.#settledLanes.run();
  }

  /** @param {Sound} sound */
  #tellBroken({ name, lines }) {
    this.#listener.say(`Line ${lines[0]}: «${name}» cannot be played. \`retablo check\` says why.`);
  }

  #endAudition() {
    if (!this.#auditioned) return;
    this.#auditioned = null;
    this.#speaker.stop();
    this.#showAudition();
  }

  #showAudition() {
    const sound = this.#auditioned;
    if (sound && (this.#speaker.now() ?? Infinity) >= sound.end) return this.#endAudition();
    this.stopper.hidden = !sound;
    if (!sound) return;
    const label = `${this.#speaker.isAwake ? "Stop" : "Listen to"} «${sound.name}»`;
    if (this.stopper.textContent !== label) this.stopper.textContent = label;
  }

  #flipMute() {
    this.#choose(this.#volume || 1, !this.#isMuted);
  }

  /** @param {number} volume */
  #setVolume(volume) {
    const within = clamp(Math.round(volume * 20) / 20, 0, 1);
    this.#choose(within, within === 0);
  }

  /**
   * @param {number} volume
   * @param {boolean} muted
   */
  #choose(volume, muted) {
    Object.assign(this.#surface.choices, { volume, muted });
    if (muted) this.#endAudition();
    this.#showVolume();
    this.#listener.retime();
  }

  #showVolume() {
    // The ear hears the square as even steps.
    this.#speaker.setVolume(this.#volume ** 2);
    slide(this.#slider, this.#isMuted ? 0 : this.#volume);
    this.#mute.ariaPressed = String(this.#isMuted);
    this.#mute.replaceChildren(icon(this.#isMuted ? "muted" : "sound"));
  }
}
