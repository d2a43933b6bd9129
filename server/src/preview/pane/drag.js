// Telling a drag from a click.

const SLOP_PIXELS = 4;

/**
 * @typedef {object} Gestures
 * @property {(event: PointerEvent, across: number, down: number) => void} drag is told how far since the last time
 * @property {() => void} [drop]
 * @property {(event: MouseEvent) => void} click
 */

/**
 * @param {HTMLElement} target
 * @param {Gestures} gestures
 */
export function followDrags(target, { drag, drop, click }) {
  /** @type {PointerEvent | null} */
  let last = null;
  let isDrag = false;
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    [last, isDrag] = [event, false];
    target.setPointerCapture(event.pointerId);
  });
  target.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!isDrag && Math.hypot(across, down) < SLOP_PIXELS) return;
    [last, isDrag] = [event, true];
    drag(event, across, down);
  });
  target.addEventListener("lostpointercapture", () => {
    last = null;
    drop?.();
  });
  target.addEventListener("click", (event) => isDrag || click(event));
}
