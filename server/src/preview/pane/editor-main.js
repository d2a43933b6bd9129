// The entry point in VS Code, where the extension says which document to show.

import { Pane } from "./pane.js";
import { Transport } from "./transport.js";

/** @import { FromHost } from "./protocol.js" */

const editor = acquireVsCodeApi();
const transport = new Transport((message) => editor.postMessage(message));
const remembered = editor.getState() ?? {};
/** @type {{ work: string, pane: Pane } | null} */
let current = null;
let visible = true;

/** How long the last file's picture may stand in for one that is still being drawn. */
const HANDOVER_MS = 500;

/** @param {Extract<FromHost, { type: "show" }>} news */
function show({ work, cursor }) {
  if (current?.work === work) return;
  current?.pane.close();
  const takeOver = () => {
    if (current?.pane !== pane) return;
    while (pane.root.previousSibling) pane.root.previousSibling.remove();
    pane.root.classList.remove("waiting");
  };
  const pane = new Pane(work, {
    transport,
    choices: remembered[work],
    remember: (choices) => editor.setState(Object.assign(remembered, { [work]: choices })),
    save: (question) => /** @type {Promise<string[]>} */ (transport.request({ type: "save", work, question })),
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
  else if (news.type === "changed") current?.pane.refresh();
  else if (news.type === "restarted") current?.pane.restart();
  else if (news.type === "cursor") current?.pane.followCursor(news.cursor, news.isVisit);
  else if (news.type === "seed") current?.pane.showSeed(news.seed);
  else if (news.type === "visible") current?.pane.setVisible((visible = news.visible));
};
window.addEventListener("message", (/** @type {MessageEvent<FromHost>} */ event) => transport.receive(event.data));
document.addEventListener("keydown", (event) => current?.pane.press(event));
editor.postMessage({ type: "ready" });
