// Saving, where there is no editor to do it.

import { element } from "./dom.js";
import { bytesOf } from "./picture.js";

/** A browser may read the file some time after the click. */
const KEPT_MS = 60_000;

/** @param {{ name: string, base64: string }} file */
export function download({ name, base64 }) {
  const href = URL.createObjectURL(new Blob([bytesOf(base64)], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return name;
}
