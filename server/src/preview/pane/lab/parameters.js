// A control for each kind of parameter. Values are spelt as the language spells them.

import { element, slide } from "../dom.js";
import { showValue, typedField } from "../fields.js";

/** @import { FieldMaker } from "../fields.js" */
/** @import { ParameterKind } from "../questions.js" */

const NUMBER = String.raw`-?(\d+\.?\d*|\.\d+)`;
/** Such as `forever` or `natural`. */
const WORD = String.raw`[\p{L}_][\p{L}\d_ ]*`;

/** @type {Record<ParameterKind, FieldMaker>} */
export const PARAMETERS = {
  number: (name, own, set) => amountField(name, own, "", set),
  length: (name, own, set) => amountField(name, own, unitOf(own) ?? "cm", set),
  side: sideField,
  word: (name, _, set) => {
    const field = typedField({ type: "text", ariaLabel: name, pattern: `\\s*${WORD}` }, (text) => text.trim(), set);
    return { parts: [field], show: (value) => showValue(field, value) };
  },
};

/** @param {string} text */
function unitOf(text) {
  return /\d\s*([a-z]+)$/i.exec(text)?.[1];
}

/**
 * The language declares no range, so the slider spans about twice the default, and stretches to
 * hold whatever is typed. It goes by whole numbers if the default is one, since that may be a count.
 * @param {string} name
 * @param {string} own
 * @param {string} unit
 * @param {(value: string) => void} set
 */
function amountField(name, own, unit, set) {
  const pattern = `\\s*(${NUMBER}${unit && String.raw`\s*(cm|mm|m|in|ft)?`}|${WORD})\\s*`;
  const spell = (/** @type {string} */ text) => (/[a-z]/i.test(text) ? text.trim() : `${Number(text)} ${unit}`.trim());
  const field = typedField({ type: "text", ariaLabel: name, pattern }, spell, set);
  const size = Math.abs(parseFloat(own)) || (unit ? 50 : parseFloat(own) === 0 ? 45 : 5);
  const isWhole = Number.isInteger(size) && unit !== "m" && unit !== "ft";
  const reach = isWhole ? Math.max(2 * size, 10) : Math.ceil(2 * size);
  const bounds = { min: parseFloat(own) < 0 ? String(-reach) : "0", max: String(reach), step: isWhole ? "1" : "0.01" };
  const slider = element("input", { type: "range", ariaLabel: `Slide ${name}`, ...bounds });
  slider.oninput = () => set(spell(slider.value));
  const show = (/** @type {string} */ text) => {
    const value = parseFloat(text);
    unit = unitOf(text) ?? unit;
    if (value > Number(slider.max)) slider.max = String(Math.ceil(value));
    if (value < Number(slider.min)) slider.min = String(Math.floor(value));
    showValue(field, text);
    slide(slider, value || 0);
    slider.classList.toggle("idle", Number.isNaN(value));
  };
  return { parts: [field, slider], show };
}

/** @type {FieldMaker} */
function sideField(name, _, set) {
  const sides = ["left", "right"].map((side) => element("button", { type: "button", onclick: () => set(side) }, side));
  const show = (/** @type {string} */ value) => {
    for (const side of sides) side.ariaPressed = String(side.textContent === value);
  };
  return { parts: [element("div", { className: "segments", role: "group", ariaLabel: name }, ...sides)], show };
}
