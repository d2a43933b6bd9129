// The entry point in a browser: the gallery on the front page, and a pane on any other.

import { element, icon } from "./dom.js";
import { download } from "./download.js";
import { GalleryPage } from "./gallery.js";
import { Pane } from "./pane.js";
import { connect } from "./transport.js";

/** @import { Questions } from "./questions.js" */

const front = new URL("..", import.meta.url);
const work = location.pathname.slice(front.pathname.length).split("/")[0];
const transport = await connect(new URL(work ? `socket?work=${work}` : "socket", front));

if (work) showPane(Number(work));
else showGallery();

function showGallery() {
  const gallery = new GalleryPage(transport);
  document.body.append(gallery.root);
  transport.onNews = () => {
    if (!document.hidden) void gallery.refresh();
  };
  document.addEventListener("visibilitychange", () => transport.onNews({ type: "changed" }));
  void gallery.refresh();
}

/** @param {number} number */
function showPane(number) {
  const title = element("h1");
  const pane = new Pane(number, {
    transport,
    choices: JSON.parse(sessionStorage.getItem(location.pathname) ?? "null") ?? undefined,
    remember: (choices) => sessionStorage.setItem(location.pathname, JSON.stringify(choices)),
    save: async (question) => {
      const answer = await transport.request({ type: "ask", work: number, question });
      const { files, note } = /** @type {Questions["export"]["answer"]} */ (answer);
      return { names: files.map(download), note };
    },
    entitle: (name) => {
      if (title.textContent !== name) document.title = title.textContent = name;
    },
  });
  const back = element("a", { href: "../" }, icon("previous"), "Gallery");
  document.body.append(element("header", { className: "bar masthead" }, back, title), pane.root);
  transport.onNews = (news) => {
    if (news.type === "seed") pane.showSeed(news.seed);
    else if (news.type === "audition") pane.audition(news.line, news.name);
    else if (news.type === "cursor") pane.followCursor(news.cursor, news.isVisit);
    else pane.refresh();
  };
  const query = new URLSearchParams(location.search);
  const [seed, sound] = [query.get("seed") ?? "", query.get("audition")];
  if (sound) pane.audition(Number(query.get("line")), sound);
  if (/^\d+$/.test(seed) && Number(seed) < 2 ** 32) pane.showSeed(Number(seed));
  // Otherwise a reload would undo whatever seed is chosen next.
  history.replaceState(null, "", location.pathname);
  document.addEventListener("keydown", (event) => pane.press(event));
  document.addEventListener("visibilitychange", () => pane.setVisible(!document.hidden));
  pane.setVisible(!document.hidden);
}
