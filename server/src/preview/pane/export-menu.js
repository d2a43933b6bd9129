// Saving what is on show. Each file is made anew from the newest text, or not at all.

import { button, element, icon } from "./dom.js";

/** @import { Surface } from "./pane.js" */
/** @import { Export } from "./questions.js" */

/**
 * @typedef {object} Shown
 * @property {() => string} name of the files, without an extension
 * @property {[title: string, extension: string, request: () => Export, isOffered?: () => boolean][]} choices
 * @property {(message: string | null) => void} say
 */

/**
 * @param {Surface} surface
 * @param {Shown} shown
 */
export function exportMenu(surface, { name, choices, say }) {
  /**
   * @param {string} title
   * @param {string} extension
   * @param {() => Export} request
   */
  const choice = (title, extension, request) => {
    const onclick = async () => {
      menu.hidePopover();
      say("Exporting…");
      try {
        const { names, note } = await surface.save({ ...request(), name: `${name()}.${extension}` });
        say(names.length ? `Exported ${names.join(", ")}.${note ? ` ${note}` : ""}` : null);
      } catch (error) {
        say(/** @type {Error} */ (error).message);
      }
    };
    const format = element("span", { className: "quiet" }, extension.toUpperCase());
    return element("button", { type: "button", onclick }, title, format);
  };
  const rows = choices.map(([title, extension, request]) => choice(title, extension, request));
  const menu = element("div", { className: "menu", popover: "auto" }, ...rows);
  const opener = button("Export", icon("download"), () => {
    menu.replaceChildren(...rows.filter((_, index) => choices[index]?.[3]?.() ?? true));
    const { top, right } = opener.getBoundingClientRect();
    menu.style.inset = `auto ${Math.max(4, Math.min(innerWidth - right, innerWidth - 194))}px ${innerHeight - top + 4}px auto`;
  });
  opener.popoverTargetElement = menu;
  return element("div", { className: "group" }, opener, menu);
}
