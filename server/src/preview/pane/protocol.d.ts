// The messages between the pane and its host: the extension, or `../socket.rs`.

import type { Cursor, Options, Question, Span } from "./questions.js";

export interface Gallery {
  title: string;
  works: { number: number; name: string; folder: string; language: string }[];
}

/** What the viewer chose. It outlives edits, reloads and visits to other files. */
export interface Choices extends Options {
  /** Device pixels for each pixel of a still; `null` fits it to the pane. */
  zoom: number | null;
  at: number | null;
  /** `null` until a first outline says whether this work starts by itself. */
  playing: boolean | null;
  /** Tools and overlays that were turned on or off, by name. */
  switches?: Record<string, boolean>;
}

/** A work is a URI in an editor, and a number in a browser. */
export type Work = string | number;

/** What gets an answer. */
export type Request =
  | { type: "ask"; work: Work; question: Question }
  | { type: "gallery" }
  /** Asks where to save, and writes the files that the question answers with. The answer is their names. */
  | { type: "save"; work: Work; question: Question & { name: string } };

export type FromPane =
  | (Request & { id: number })
  | { type: "ready" }
  | { type: "reveal"; work: Work; span: Span; focus: boolean }
  /** Replaces the marks. With `follow`, the first is brought into sight. */
  | { type: "mark"; work: Work; spans: Span[]; follow: boolean };

export type FromHost =
  | { type: "answer"; id: number; result?: unknown; error?: string }
  | { type: "changed" }
  | { type: "restarted" }
  | { type: "show"; work: string; cursor: Cursor | null }
  | { type: "seed"; seed: number }
  | { type: "cursor"; cursor: Cursor }
  | { type: "visible"; visible: boolean };

declare global {
  function acquireVsCodeApi(): {
    postMessage(message: FromPane): void;
    getState(): Record<string, Choices> | undefined;
    setState(state: Record<string, Choices>): void;
  };
}
