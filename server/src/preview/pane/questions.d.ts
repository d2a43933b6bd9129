// What a pane may ask about its work. `../questions/` is the other side.

export interface Questions {
  view: { request: ViewRequest; answer: View };
  /** An unfinished frame again, with its materias. `null` if the text no longer has it. */
  finish: { request: { at: number; width: number; height: number; key: string }; answer: Image | null };
  /** The pane has gone, so the editor's warnings no longer follow its choices. */
  leave: { request: object; answer: null };
  sheet: { request: { first: number; known: number | null; has: number[] }; answer: Sheet | null };
  inventory: { request: object; answer: Inventory | null };
  outputs: { request: object; answer: Output[] };
  pick: { request: { x: number; y: number; depth: number }; answer: Picked };
  light: { request: { cursor: Cursor }; answer: Lit | null };
  step: { request: { stroke: number | null; statements: number; strokes: number }; answer: Step | null };
  spending: { request: object; answer: Spending };
  /** The line that moved what is at a point of a frame. */
  trace: {
    request: { at: number; width: number; height: number; x: number; y: number; lens?: Lens };
    answer: Place | null;
  };
  /** The moment that pictures a line with no cue of its own. */
  moment: { request: { cursor: Position }; answer: number | null };
  /** The posters of some beats. A picture that the pane `has` comes as its key alone, and any left out must be asked for again. */
  panels: {
    request: { cues: number[]; width: number; height: number; has: string[] };
    answer: { cue: number; key: string; image: Image | null }[];
  };
  /** A film's sounds, in order. Lengths are exact and faults known once it is `settled`, which reads every file. */
  lanes: { request: { settled: boolean }; answer: { sounds: Sound[]; isSettled: boolean } };
  /** Frames at 48 kHz, as base64 of 16-bit stereo: the mix, or the one sound that is named. */
  samples: { request: { from: number; length: number; alone: string | null }; answer: string };
  /** Decodes what sounds soon after a moment. */
  rehearsal: { request: { at: number }; answer: null };
  export: {
    request: Export & { name: string };
    answer: { files: { name: string; base64: string }[]; note: string | null };
  };
}

export type Question = {
  [Type in keyof Questions]: { type: Type } & Options & Questions[Type]["request"];
}[keyof Questions];

/** Which run a question is about. An input that the work no longer has, with that kind, is passed over. */
export interface Options {
  seed: number | null;
  inputs?: Setting[];
  size?: Size | null;
  fuel?: number | null;
  casting?: { excerpt?: string | null; body?: string | null; arguments?: Argument[] };
}

/** What a package holds, and what is wrong with it. Each `more` counts the items that are left out. */
export interface Inventory {
  problems: Problem[];
  more: number;
  sections: Table[];
}

export interface Problem {
  severity: string;
  code: string;
  place: string | null;
  message: string;
  help: string | null;
}

/** With no columns, each row is a name and its value. */
export interface Table {
  title: string;
  columns: string[];
  rows: string[][];
  more: number;
}

export interface Repertoire {
  bodies: string[];
  /** `null` if the work has a cast. */
  body: string | null;
  /** Each parameter comes with its default. */
  excerpts: { id: string; start: Position; end: Position; body: string; parameters: Argument[] }[];
}

export interface Argument {
  name: string;
  kind: ParameterKind;
  value: string;
}

export type ParameterKind = "number" | "length" | "side" | "word";

export interface Lens {
  /** `null` obeys the work's camera. */
  view: Angle | null;
  onionSkin: boolean;
  balance: boolean;
}

/** In degrees: 0 around is the front, and 90 above looks straight down. */
export interface Angle {
  around: number;
  above: number;
  zoom: number;
}

export interface Setting {
  name: string;
  kind: InputKind;
  value: string;
}

export type InputKind = "signed" | "unsigned" | "number" | "color";

export type Size = [width: number, height: number];

export interface ViewRequest {
  /** `null` asks for the moment that stands for the whole. */
  at: number | null;
  /** The room for the picture, in device pixels. */
  width: number;
  height: number;
  playing: boolean;
  known: number | null;
  hasFrame: boolean;
  /** The key of the frame on show, which is not sent again. */
  held?: string | null;
  /** A new outline comes without a frame. */
  outlineFirst?: boolean;
  lens?: Lens;
}

export interface View {
  /** The edition of what the `inventory` question answers, if the work has one. */
  inventory: number | null;
  name: string;
  edition: number | null;
  stale: boolean;
  trapped: boolean;
  notice: Notice | null;
  controls: Controls | null;
  repertoire: Repertoire | null;
  outline: Outline | null;
  frame: Frame | null;
}

export interface Notice {
  severity: "error" | "warning";
  message: string;
  line: number | null;
  more: number;
}

export interface Controls {
  /** Each with its default. */
  inputs: Setting[];
  size: Size;
  fuel: number;
  mostFuel: number;
  hasSource: boolean;
}

export type Outline = Still | Staged | Film;

export interface Still {
  kind: "still";
  width: number;
  height: number;
  /** The size that the origin and the outputs are measured in. */
  units: Size;
  origin: [x: number, y: number];
  fuel: number;
}

export interface Staged {
  kind: "staged";
  length: number;
  endless: boolean;
  /** Those that play, in the order of the text. */
  lines: Line[];
  /** In each row the cues follow one another. What a call plays lies in a row below the call. */
  lanes: { character: string | null; track: string | null; rows: Playing[][] }[];
}

export interface Line {
  label: string;
  start: Position;
  end: Position;
  warning: { severity: "error" | "warning"; message: string } | null;
}

export type Playing = [line: number, start: number, end: number];

export interface Film {
  kind: "film";
  length: number;
  size: Size;
  /** It names some materia or film stock. */
  materias: boolean;
  cues: Cue[];
  chapters: Stretch[];
  scenes: Stretch[];
}

export interface Sound {
  /** Voices, music, effects or ambiences, from 0. */
  bus: number;
  name: string;
  /** Those that name it, of which the first starts it. */
  lines: number[];
  start: number;
  end: number;
  isBroken: boolean;
}

/** A chapter or a scene, by its first and last cues. */
export interface Stretch {
  title: string | null;
  first: number;
  last: number;
}

export interface Cue {
  id: string | null;
  label: string;
  /** Stands for its text. */
  signature: number;
  line: number;
  lastLine: number;
  start: number;
  end: number;
  poster: number;
}

export interface Image {
  mediaType: string;
  base64: string;
}

export interface Frame extends Image {
  at: number;
  /** Exact frames of a film with one key are the same picture. */
  key: string | null;
  /** It lacks its materias, which are slow and must be asked for apart. */
  unfinished: boolean;
  /** Where the work's own camera is. */
  camera: Angle | null;
}

/** Both count from 1, and a column in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

export interface Cursor extends Position {
  /** `null` is the previewed file. */
  path: string | null;
}

export interface Span {
  path: string | null;
  start: Position;
  end: Position;
}

export interface Place extends Span {
  file: string;
  /** Its first line. */
  text: string;
}

export interface Sheet {
  edition: number;
  /** Those that the pane does not have of this edition. */
  cells: { seed: number; image: Image | null; fuel: number | null; trapped: boolean; note: string | null }[];
  done: boolean;
}

export interface Output {
  name: string;
  isList: boolean;
  /** A point has two numbers, a circle three and a rectangle four. */
  shapes: number[][];
  /** How many there are, of which `shapes` may be only the first. */
  count: number;
}

export interface Picked {
  color: string;
  /** How many strokes show in the pixel, and which of them this is, from the top. */
  painters: number;
  depth: number;
  stroke: number | null;
  chain: Place[];
}

export interface Lit {
  place: Place;
  /** Clear where the paint shows, opaque where there is none, and between where it was covered. */
  veil: Image;
  shows: number;
  covered: number;
}

export interface Step {
  strokes: number;
  stroke: number;
  chain: Place[];
  /** `null` for the finished picture. */
  image: Image | null;
}

export interface Spending {
  total: number;
  lines: { place: Place; fuel: number }[];
}

export type Export =
  | { what: "picture"; at?: number; lens?: Lens }
  | { what: "animation"; lens: Lens }
  | { what: "skeletons" }
  | { what: "film"; materias?: boolean }
  | { what: "storyboard" }
  | { what: "sheet"; first: number }
  | { what: "compiled" };
