// The messages between the pane and its host. `../view.rs` and `../gallery.rs` are the other side.

export interface ViewRequest {
  seed: number | null;
  /** `null` asks for the moment that stands for the whole. */
  at: number | null;
  /** The room for the picture, in device pixels. */
  width: number;
  height: number;
  playing: boolean;
  known: number | null;
  hasFrame: boolean;
}

export interface View {
  name: string;
  edition: number | null;
  stale: boolean;
  trapped: boolean;
  notice: Notice | null;
  outline: Outline | null;
  frame: Frame | null;
}

export interface Notice {
  severity: "error" | "warning" | "hint";
  message: string;
  line: number | null;
  more: number;
}

export type Outline = Still | Timed;

export interface Still {
  kind: "still";
  width: number;
  height: number;
}

export interface Timed {
  kind: "timed";
  length: number;
  endless: boolean;
  beats: boolean;
  cues: Cue[];
}

export interface Cue {
  label: string;
  group: string | null;
  line: number;
  lastLine: number;
  start: number;
  end: number;
  poster: number;
}

export interface Frame {
  at: number;
  mediaType: string;
  base64: string;
}

export interface Gallery {
  title: string;
  works: { number: number; name: string; folder: string; language: string }[];
}

/** What the viewer chose. It outlives edits, reloads and visits to other files. */
export interface Choices {
  seed: number | null;
  /** Device pixels for each pixel of a still; `null` fits it to the pane. */
  zoom: number | null;
  at: number | null;
  /** `null` until a first outline says whether this work starts by itself. */
  playing: boolean | null;
}

/** A work is a URI in an editor, and a number in a browser. */
export type Work = string | number;

export type Question = { type: "view"; work: Work; request: ViewRequest } | { type: "gallery" };

export type FromPane = (Question & { id: number }) | { type: "ready" } | { type: "reveal"; work: Work; line: number };

export type FromHost =
  | { type: "answer"; id: number; result?: unknown; error?: string }
  | { type: "changed" }
  | { type: "restarted" }
  | { type: "show"; work: string; line: number | null }
  | { type: "cursor"; line: number }
  | { type: "visible"; visible: boolean };

declare global {
  function acquireVsCodeApi(): {
    postMessage(message: FromPane): void;
    getState(): Record<string, Choices> | undefined;
    setState(state: Record<string, Choices>): void;
  };
}
