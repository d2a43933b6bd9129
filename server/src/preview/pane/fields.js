// A control for each type of value. None passes on a value that its type cannot hold.

import { button, clamp, element, icon, slide } from "./dom.js";

/** @import { InputKind } from "./questions.js" */

/** @typedef {{ parts: HTMLElement[], show: (value: string) => void }} Field */
/** @typedef {(name: string, own: string, set: (value: string) => void) => Field} FieldMaker */

const LARGEST_FLOAT = 3.4e38;

/** @type {Record<InputKind, FieldMaker>} */
export const FIELDS = {
  signed: (name, _, set) => wholeField(name, { min: -(2 ** 31), max: 2 ** 31 - 1 }, set),
  unsigned: (name, _, set) => wholeField(name, { min: 0, max: 2 ** 32 - 1 }, set),
  number: slidingField,
  color: colorField,
};

/** The value that each field stands for, whatever is half typed in it. */
/** @type {WeakMap<HTMLInputElement, string>} */
const meant = new WeakMap();

/**
 * Leaves alone what is being typed, unless the value has changed by other means.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function showValue(field, value) {
  if (meant.get(field) !== value) field.value = value;
  meant.set(field, value);
}

/**
 * @param {Partial<HTMLInputElement>} properties
 * @param {(text: string) => string} normalize
 * @param {(value: string) => void} set
 */
export function typedField(properties, normalize, set) {
  const field = element("input", { required: true, spellcheck: false, ...properties });
  field.oninput = () => {
    if (!field.validity.valid) return;
    const value = normalize(field.value);
    meant.set(field, value);
    set(value);
  };
  field.onblur = () => (field.value = meant.get(field) ?? "");
  return field;
}

/**
 * @param {string} label
 * @param {{ min: number, max: number, step?: string }} bounds
 * @param {(value: number) => void} set
 */
export function numberField(label, { min, max, step = "1" }, set) {
  const properties = { type: "number", ariaLabel: label, min: String(min), max: String(max), step };
  return typedField(
    properties,
    (text) => String(Number(text)),
    (value) => set(Number(value)),
  );
}

/**
 * @param {string} name
 * @param {{ min: number, max: number }} bounds
 * @param {(value: string) => void} set
 * @returns {Field}
 */
function wholeField(name, bounds, set) {
  const field = numberField(name, bounds, (value) => set(String(value)));
  const step = (/** @type {number} */ by) => set(String(clamp(Number(meant.get(field)) + by, bounds.min, bounds.max)));
  const less = button(`Lower ${name}`, icon("minus"), () => step(-1));
  const more = button(`Raise ${name}`, icon("plus"), () => step(1));
  return { parts: [field, less, more], show: (value) => showValue(field, value) };
}

/**
 * The language declares no range, so the slider spans about twice the default, and stretches to
 * hold whatever is typed.
 * @type {FieldMaker}
 */
function slidingField(name, own, set) {
  const bounds = { min: -LARGEST_FLOAT, max: LARGEST_FLOAT, step: "any" };
  const field = numberField(name, bounds, (value) => set(String(value)));
  const slider = element("input", { type: "range", ariaLabel: `Slide ${name}` });
  slider.oninput = () => set(String(slider.valueAsNumber));
  const span = (/** @type {number} */ reach, /** @type {boolean} */ isSigned) => {
    const power = 10 ** Math.floor(Math.log10(reach));
    const max = Math.min(([1, 2, 5].find((times) => times * power >= reach) ?? 10) * power, LARGEST_FLOAT);
    const step = Number((power / 100).toPrecision(1));
    Object.assign(slider, { min: String(isSigned ? -max : 0), max: String(max), step: String(step) });
  };
  const size = Math.abs(Number(own)) || 0;
  span(size > 0.05 && size < 1 ? 1 : 2 * size || 1, Number(own) < 0);
  const show = (/** @type {string} */ text) => {
    const [value, min, max] = [Number(text) || 0, Number(slider.min), Number(slider.max)];
    if (value < min || value > max) span(Math.max(Math.abs(value), max), value < 0 || min < 0);
    showValue(field, text);
    slide(slider, value);
  };
  return { parts: [field, slider], show };
}

/** @type {FieldMaker} */
function colorField(name, own, set) {
  let value = own;
  const pattern = "\\s*#?([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\\s*";
  const field = typedField({ type: "text", ariaLabel: name, pattern }, longColor, set);
  const well = element("input", { type: "color", ariaLabel: `Choose ${name}` });
  // A colour that is chosen is meant to be seen.
  well.oninput = () => set(well.value + (value.endsWith("00") ? "ff" : value.slice(7)));
  const alpha = element("input", { type: "range", min: "0", max: "255", className: "alpha" });
  alpha.title = alpha.ariaLabel = `Opacity of ${name}`;
  alpha.oninput = () => set(value.slice(0, 7) + alpha.valueAsNumber.toString(16).padStart(2, "0"));
  const swatch = element("span", { className: "swatch" }, well);
  const show = (/** @type {string} */ color) => {
    value = color;
    showValue(field, color);
    well.value = color.slice(0, 7);
    alpha.valueAsNumber = parseInt(color.slice(7), 16);
    swatch.style.setProperty("--color", color);
    alpha.style.setProperty("--color", color.slice(0, 7));
  };
  return { parts: [field, swatch, alpha], show };
}

/** @param {string} text */
function longColor(text) {
  const digits = text.trim().replace("#", "").toLowerCase();
  return `#${(digits.length < 6 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f")}`;
}

/**
 * A named line of controls, with a way back to its own value.
 * @param {Node | string} name
 * @param {(HTMLElement | string)[]} parts
 * @param {string} label
 * @param {() => void} onreset
 */
export function fieldRow(name, parts, label, onreset) {
  const reset = button(`Reset ${label}`, icon("reset"), onreset);
  reset.className = "reset";
  const root = element(
    "div",
    { className: "row" },
    element("span", { className: "name", title: label }, name),
    element("span", { className: "parts" }, ...parts),
    reset,
  );
  const showChanged = (/** @type {boolean} */ changed) => {
    // A button that is disabled under the keyboard would leave the focus nowhere.
    if (!changed && document.activeElement === reset) root.querySelector("input")?.focus();
    reset.disabled = !changed;
  };
  return { root, showChanged };
}
