// Frames onto a canvas. The old picture stays until the new one is decoded, so nothing flashes.

/** @import { Image } from "./questions.js" */

/** @param {string} base64 */
export function bytesOf(base64) {
  // Many times quicker, where the browser has it.
  const { fromBase64 } = /** @type {{ fromBase64?: (text: string) => Uint8Array<ArrayBuffer> }} */ (Uint8Array);
  if (fromBase64) return fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {Image} image */
export function decode({ base64, mediaType }) {
  return createImageBitmap(new Blob([bytesOf(base64)], { type: mediaType }), { colorSpaceConversion: "none" });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} bitmap
 */
export function paint(canvas, bitmap) {
  // Setting a size allocates the canvas anew, even if it is the same.
  if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
  if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  pen?.drawImage(bitmap, 0, 0);
  bitmap.close();
}

/**
 * The room inside an element's padding, in device pixels.
 * @param {HTMLElement} holder
 */
export function room(holder) {
  const padding = 2 * parseFloat(getComputedStyle(holder).paddingLeft || "0");
  const pixels = (/** @type {number} */ side) => Math.max(1, Math.floor((side - padding) * devicePixelRatio));
  return { width: pixels(holder.offsetWidth), height: pixels(holder.offsetHeight) };
}

/**
 * The largest whole zoom at which a canvas fits, so that its pixels stay square and even. Only a
 * canvas that is larger than its room gets a fraction.
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} holder
 */
export function fittingZoom(canvas, holder) {
  const { width, height } = room(holder);
  const exact = Math.min(width / canvas.width, height / canvas.height);
  return exact >= 1 ? Math.floor(exact) : exact;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} zoom device pixels for each of the canvas's
 */
export function setZoom(canvas, zoom) {
  canvas.style.width = `${(canvas.width * zoom) / devicePixelRatio}px`;
  canvas.style.height = `${(canvas.height * zoom) / devicePixelRatio}px`;
}

/**
 * Where a click fell among a canvas's own pixels, and how many it has.
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
export function pointOn(canvas, { clientX, clientY }) {
  const [box, { width, height }] = [canvas.getBoundingClientRect(), canvas];
  return {
    width,
    height,
    x: ((clientX - box.left) / box.width) * width,
    y: ((clientY - box.top) / box.height) * height,
  };
}
