// The pane of a film: puts its parts together, and ties the playhead to the text.

import { button, clamp, element, icon, withoutExtension } from "../dom.js";
import { exportMenu } from "../export-menu.js";
import { numberField, showValue } from "../fields.js";
import { pointOn } from "../picture.js";
import { Playback } from "../playback.js";
import { startOf } from "../spans.js";
import { Switch } from "../switch.js";
import { beatAt, beatOnLine, carried, NO_FILM, titleAround } from "./beats.js";
import { Finish } from "./finish.js";
import { Soundtrack } from "./sound.js";
import { Storyboard } from "./storyboard.js";
import { Strip } from "./strip.js";

/** @import { Update } from "../feed.js" */
/** @import { Surface } from "../pane.js" */
/** @import { Cursor, Film, Sound, Stretch } from "../questions.js" */

const LAST_TAKE = 2 ** 32 - 1;

export class FilmView {
  #surface;
  #playback;
  #finish;
  #sound;
  #strip;
  #storyboard;
  #showsStoryboard;
  #take = numberField("Take", { min: 0, max: LAST_TAKE }, (take) => this.#setTake(take));
  #status = element("span", { className: "status" });
  #film = NO_FILM;
  #name = "";
  #beat = -1;
  /** The frame on show. */
  #shown = { at: 0, key: /** @type {string | null} */ (null) };
  /** The last answer brought an outline alone, so the next must bring a frame however fast the author types. */
  #awaitsFrame = false;
  /** @type {Cursor | null} */
  #cursor = null;
  /** The viewer chose a moment, which holds through edits until the cursor visits another beat. */
  #holds = false;
  /** @type {Record<string, () => unknown>} */
  keys;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    this.#finish = new Finish(surface);
    this.#sound = new Soundtrack(surface, {
      length: () => this.#film.length,
      show: (sounds) => this.#strip.setSounds(sounds),
      retime: () => this.#playback.retime(() => {}),
      say: (message) => this.#say(message),
    });
    const playback = (this.#playback = new Playback(surface, {
      // A film is written a beat at a time.
      startsByItself: false,
      loops: () => false,
      stops: () => this.#film.cues.map((cue) => cue.poster),
      moved: (at) => this.#showPosition(at),
      sought: () => {
        this.#holds = true;
        if (this.#playback.isPlaying && this.#showsStoryboard.on) this.#showsStoryboard.flip();
      },
      frameRate: 24,
      leader: this.#sound,
    }));
    playback.root.append(this.#sound.root);
    this.#strip = new Strip(surface, {
      pick: (cue) => this.#pick(cue, true),
      pickSound: (sound, clicks) => this.#pickSound(sound, clicks > 1),
      scrub: (at) => playback.scrub(at),
    });
    this.#storyboard = new Storyboard(surface, (cue, opens) => {
      this.#pick(cue, false);
      if (opens) this.#showsStoryboard.flip();
    });
    surface.stage.after(this.#storyboard.root);
    this.#showsStoryboard = new Switch(surface, "storyboard", false, (on) => this.#storyboard.setOpen(on));
    this.#showsStoryboard.dress("Storyboard (S)", icon("grid"));
    this.#showsStoryboard.onFlip = () =>
      this.#showsStoryboard.on && playback.isPlaying && playback.pauseAt(playback.now());
    surface.canvas.onclick = (event) => void this.#trace(event);

    const shiftTake = (/** @type {number} */ by) => this.#setTake((surface.choices.seed ?? 1) + by);
    const take = element(
      "div",
      { className: "group take" },
      element("label", {}, "Take", this.#take),
      button("Next take (T)", icon("next"), () => shiftTake(1)),
    );
    const exports = exportMenu(surface, {
      name: () => withoutExtension(this.#name),
      say: (message) => this.#say(message),
      choices: [
        ["This frame", "png", () => ({ what: "picture", at: playback.now() })],
        ["Film", "mp4", () => ({ what: "film" })],
        ["Film with materias", "mp4", () => ({ what: "film", materias: true }), () => this.#film.materias],
        ["Storyboard", "html", () => ({ what: "storyboard" })],
      ],
    });
    const tools = [this.#sound.stopper, this.#status, take, this.#strip.zoom, this.#showsStoryboard.root, exports];
    this.root = element("div", { className: "film" }, playback.root, this.#strip.root);
    this.root.append(element("div", { className: "bar footer" }, ...tools));
    // After a click on a button, Space must play rather than press it again.
    /** @param {MouseEvent} event */
    const refocus = ({ detail, target }) => {
      if (detail > 0 && target instanceof Element && !target.closest("input")) surface.stage.focus();
    };
    for (const part of [this.root, this.#storyboard.root]) part.addEventListener("click", refocus, { capture: true });

    this.keys = {
      ...playback.keys,
      ...this.#strip.keys,
      ...this.#sound.keys,
      "Shift+ArrowLeft": () => this.#skip(this.#film.scenes, -1),
      "Shift+ArrowRight": () => this.#skip(this.#film.scenes, 1),
      PageUp: () => this.#skip(this.#film.chapters, -1),
      PageDown: () => this.#skip(this.#film.chapters, 1),
      s: () => this.#showsStoryboard.flip(),
      t: () => shiftTake(1),
      "Shift+T": () => shiftTake(-1),
      Enter: () => this.#revealBeat(this.#beat, true),
    };
  }

  /** @param {Update} update */
  update({ name, outline, frame }) {
    this.#name = name ?? this.#name;
    showValue(this.#take, String(this.#surface.choices.seed ?? 1));
    if (frame) this.#shown = { at: frame.at, key: frame.key };
    this.#finish.update({ outline, frame });
    this.#awaitsFrame = outline?.kind === "film" && !frame;
    const hasMoved = outline?.kind === "film" && this.#setFilm(outline);
    this.#playback.shown(hasMoved ? null : frame);
    if (this.#awaitsFrame) this.#surface.refresh();
    // An answer that brings nothing may be for a sound file that has changed.
    if (outline || !frame) this.#sound.refresh();
  }

  moment() {
    return { ...this.#playback.moment(), held: this.#shown.key, outlineFirst: !this.#awaitsFrame };
  }

  room() {
    return this.#playback.room();
  }

  lay() {
    this.#playback.lay();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#playback.setVisible(visible);
    this.#finish.setVisible(visible);
    this.#storyboard.setVisible(visible);
    this.#sound.setVisible(visible);
  }

  /**
   * @param {number} line
   * @param {string} name
   */
  async audition(line, name) {
    try {
      const sound = await this.#sound.find(line, name);
      if (sound) this.#pickSound(sound, true);
      else this.#say(`Line ${line} plays no «${name}».`);
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message);
    }
  }

  /**
   * While paused, the picture is that of the beat being written.
   * @param {Cursor} cursor
   * @param {boolean} isVisit the author went to another line, rather than typed
   */
  followCursor(cursor, isVisit) {
    if (cursor.path !== null) return;
    this.#cursor = cursor;
    const beat = beatOnLine(this.#film, cursor.line, this.#playback.now());
    if (isVisit && !this.#playback.isPlaying && beat >= 0 && beat !== this.#beat) this.#holds = false;
    const at = this.#cursorMoment(this.#playback.now());
    if (at !== null && at !== this.#surface.choices.at) this.#playback.moveTo(at);
  }

  /** @param {number} now */
  #cursorMoment(now) {
    if (!this.#cursor || this.#holds || this.#playback.isPlaying) return null;
    return this.#film.cues[beatOnLine(this.#film, this.#cursor.line, now)]?.poster ?? null;
  }

  /**
   * Says whether that moves the playhead.
   * @param {Film} film
   */
  #setFilm(film) {
    const [before, now] = [this.#film, this.#playback.now()];
    const kept = before !== NO_FILM && this.#surface.choices.at !== null ? carried(now, before, film) : null;
    [this.#film, this.#beat] = [film, -1];
    this.#playback.setLength(film.length, false);
    this.#strip.setFilm(film);
    this.#storyboard.setFilm(film);
    const at = this.#cursorMoment(kept ?? now) ?? kept;
    if (at !== null) this.#sound.shift(at - now);
    if (at === null) this.#showPosition(this.#playback.now());
    else this.#playback.moveTo(at);
    return at !== null && at !== now;
  }

  /** @param {number} at */
  #showPosition(at) {
    const beat = beatAt(this.#film, at);
    this.#strip.setPosition(at);
    if (beat === this.#beat) return;
    this.#beat = beat;
    this.#storyboard.mark(beat);
    this.#say(null);
  }

  /** @param {string | null} news which stays until the beat changes */
  #say(news) {
    const [{ chapters, scenes, cues }, beat] = [this.#film, this.#beat];
    const place = [titleAround(chapters, beat), titleAround(scenes, beat), cues[beat]?.id ?? cues[beat]?.label];
    this.#status.ariaLive = news ? "polite" : "off";
    this.#status.classList.toggle("news", news !== null);
    this.#status.title = this.#status.textContent = news?.replaceAll("`", "") ?? place.filter(Boolean).join(" › ");
  }

  /**
   * @param {number} index
   * @param {boolean} focus
   */
  #pick(index, focus) {
    this.#goTo(index);
    this.#revealBeat(index, focus);
    // The editor's cursor is there now, so the picture follows it through edits.
    [this.#cursor, this.#holds] = [null, this.#playback.isPlaying];
  }

  /**
   * @param {Sound} sound
   * @param {boolean} isHeard
   */
  #pickSound(sound, isHeard) {
    const [line = 1] = sound.lines;
    if (isHeard) this.#playback.pauseAt(sound.start);
    else this.#playback.seek(sound.start);
    this.#say(`Line ${line}: ${sound.name}`);
    if (isHeard) this.#sound.audition(sound);
    else this.#surface.editor?.reveal(startOf(line), false);
  }

  /** @param {number} index */
  #goTo(index) {
    const cue = this.#film.cues[index];
    if (cue) this.#playback.seek(this.#playback.isPlaying ? cue.start : cue.poster);
  }

  /**
   * @param {Stretch[]} stretches
   * @param {number} direction
   */
  #skip(stretches, direction) {
    const firsts = stretches.map(({ first }) => first);
    const first = direction > 0 ? firsts.find((one) => one > this.#beat) : firsts.findLast((one) => one < this.#beat);
    this.#goTo(first ?? (direction > 0 ? this.#film.cues.length - 1 : 0));
  }

  /**
   * @param {number} index
   * @param {boolean} focus
   */
  #revealBeat(index, focus) {
    const cue = this.#film.cues[index];
    if (cue) this.#surface.editor?.reveal(startOf(cue.line), focus);
  }

  /** @param {MouseEvent} event */
  async #trace(event) {
    const at = this.#shown.key ? this.#playback.now() : this.#shown.at;

    try {
      const place = await this.#surface.ask("trace", { at, ...pointOn(this.#surface.canvas, event) });
      if (!place) return this.#say(null);
      this.#playback.pauseAt(at);
      this.#say(`Line ${place.start.line}: ${place.text}`);
      this.#surface.editor?.reveal(place, event.detail > 1);
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message);
    }
  }

  /** @param {number} take */
  #setTake(take) {
    this.#surface.choices.seed = clamp(take, 0, LAST_TAKE);
    showValue(this.#take, String(this.#surface.choices.seed));
    this.#surface.remember();
    this.#surface.refresh();
  }
}
