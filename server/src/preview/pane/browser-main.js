// The entry point in a browser: the gallery on the front page, and a pane on any other.

import { element, icon } from "./dom.js";
import { GalleryPage } from "./gallery.js";
import { Pane } from "./pane.js";
import { connect } from "./transport.js";

const front = new URL("..", import.meta.url);
const work = location.pathname.slice(front.pathname.length).split("/")[0];
const transport = await connect(new URL("socket", front));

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
    entitle: (name) => {
      if (title.textContent !== name) document.title = title.textContent = name;
    },
  });
  const back = element("a", { href: "../" }, icon("previous"), "Gallery");
  document.body.append(element("header", { className: "bar masthead" }, back, title), pane.root);
  transport.onNews = () => pane.refresh();
  document.addEventListener("keydown", (event) => pane.press(event));
  document.addEventListener("visibilitychange", () => pane.setVisible(!document.hidden));
}
