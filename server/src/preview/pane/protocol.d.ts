// The messages between the pane and its host: the extension, or `../socket.rs`.

import type { Angle, Argument, Cursor, Options, Question, Span } from "./questions.js";

export interface Gallery {
  title: string;
  works: { number: number; name: string; folder: string; language: string }[];
}

/** What the viewer chose. It outlives edits, reloads and visits to other files. */
export interface Choices extends Omit<Options, "casting"> {
  /** Device pixels for each pixel of a still; `null` fits it to the pane. */
  zoom: number | null;
  at: number | null;
  /** `null` until the viewer plays or pauses: meanwhile a move plays, and a film does not. */
  playing: boolean | null;
  speed?: number;
  /** From 0 to 1. */
  volume?: number;
  muted?: boolean;
  /** `null` obeys the work's camera. */
  view?: Angle | null;
  /** The timeline's scale; 0 shows the whole. */
  pixelsPerSecond?: number;
  excerpt?: string | null;
  body?: string | null;
  arguments?: (Argument & { excerpt: string })[];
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
  | { type: "mark"; work: Work; spans: Span[]; follow: boolean }
  /** Replaces the lines that are marked as playing. */
  | { type: "playing"; work: Work; lines: number[] };

export type FromHost =
  | { type: "answer"; id: number; result?: unknown; error?: string }
  | { type: "changed" }
  | { type: "restarted" }
  | { type: "show"; work: string; cursor: Cursor | null; isPinned: boolean }
  | ({ type: "moved" } & Move)
  | { type: "seed"; seed: number }
  | { type: "audition"; line: number; name: string }
  /** On a visit the author went to another line, rather than typed. */
  | { type: "cursor"; cursor: Cursor; isVisit: boolean }
  | { type: "visible"; visible: boolean };

/** Of a file or a folder, by their URIs. */
export interface Move {
  from: string;
  to: string;
}

/** What VS Code keeps of a web view across a reload, and hands to the extension too. */
export interface PageState {
  shown: string;
  isPinned: boolean;
  choices: Record<string, Choices>;
}

declare global {
  function acquireVsCodeApi(): {
    postMessage(message: FromPane): void;
    /** Version 0.1 stored the choices alone. */
    getState(): PageState | PageState["choices"] | undefined;
    setState(state: PageState): void;
  };
}
