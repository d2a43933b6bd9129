// The entry point in VS Code, where the extension says which document to show.

import { Pane } from "./pane.js";
import { Transport } from "./transport.js";

/** @import { FromHost, Move, PageState } from "./protocol.js" */

const editor = acquireVsCodeApi();
const transport = new Transport((message) => {
  editor.postMessage(message);
  if (message.type === "ask" && message.question.type === "view" && message.question.playing) keepPlayhead();
});
const stored = editor.getState() ?? {};
const state = /** @type {PageState} */ ("choices" in stored ? stored : { shown: "", isPinned: false, choices: stored });
const remembered = state.choices;
/** @type {{ work: string, pane: Pane } | null} */
let current = null;
let visible = true;
let keptMs = 0;

/** How long the last file's picture may stand in for one that is still being drawn. */
const HANDOVER_MS = 500;
/** How much of what is playing a reload may repeat. */
const PLAYHEAD_MS = 1000;

/** Playing moves the choices' playhead with no word to anyone. */
function keepPlayhead() {
  if (performance.now() - keptMs < PLAYHEAD_MS) return;
  keptMs = performance.now();
  editor.setState(state);
}

/**
 * The choices go with their file. The editor may have turned the pane to the new name already.
 * @param {Move} move
 */
function follow({ from, to }) {
  const isWithin = (/** @type {string} */ work, /** @type {string} */ place) => `${work}/`.startsWith(`${place}/`);
  const destination = (/** @type {string} */ work) => (isWithin(work, from) ? to + work.slice(from.length) : work);
  const shown = current && destination(current.work);
  const isMoved = shown !== null && isWithin(shown, to);
  if (isMoved) close();
  for (const [work, choices] of Object.entries(remembered).filter(([work]) => isWithin(work, from))) {
    delete remembered[work];
    remembered[destination(work)] = choices;
  }
  if (isMoved) show({ type: "show", work: shown, cursor: null, isPinned: state.isPinned });
  editor.setState(state);
}

/** The picture stays until another takes over. */
function close() {
  current?.pane.close();
  current = null;
}

/** @param {Extract<FromHost, { type: "show" }>} news */
function show({ work, cursor, isPinned }) {
  editor.setState(Object.assign(state, { shown: work, isPinned }));
  if (current?.work === work) return;
  close();
  const takeOver = () => {
    if (current?.pane !== pane) return;
    while (pane.root.previousSibling) pane.root.previousSibling.remove();
    pane.root.classList.remove("waiting");
  };
  const pane = new Pane(work, {
    transport,
    choices: remembered[work],
    remember: (choices) => {
      remembered[work] = choices;
      editor.setState(state);
    },
    save: async (question) => ({
      names: /** @type {string[]} */ (await transport.request({ type: "save", work, question })),
    }),
    editor: {
      reveal: (span, focus) => editor.postMessage({ type: "reveal", work, span, focus }),
      mark: (spans, follow) => editor.postMessage({ type: "mark", work, spans, follow }),
      markPlaying: (lines) => editor.postMessage({ type: "playing", work, lines }),
    },
    shown: takeOver,
  });
  current = { work, pane };
  pane.setVisible(visible);
  if (cursor && typeof remembered[work]?.at !== "number") pane.followCursor(cursor, false);
  pane.root.classList.add("waiting");
  document.body.append(pane.root);
  setTimeout(takeOver, HANDOVER_MS);
}

transport.onNews = (/** @type {FromHost} */ news) => {
  if (news.type === "show") show(news);
  else if (news.type === "moved") follow(news);
  else if (news.type === "changed") current?.pane.refresh();
  else if (news.type === "restarted") current?.pane.restart();
  else if (news.type === "cursor") current?.pane.followCursor(news.cursor, news.isVisit);
  else if (news.type === "seed") current?.pane.showSeed(news.seed);
  else if (news.type === "audition") current?.pane.audition(news.line, news.name);
  else if (news.type === "visible") current?.pane.setVisible((visible = news.visible));
};
window.addEventListener("message", (/** @type {MessageEvent<FromHost>} */ event) => transport.receive(event.data));
document.addEventListener("keydown", (event) => current?.pane.press(event));
editor.postMessage({ type: "ready" });
