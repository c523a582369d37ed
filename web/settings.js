// Ties each control that has `data-setting` to that setting, and stores the settings.

import { find } from "./dom.js";
import { info } from "./facts.js";
import { choose } from "./model.js";
import { loadSettings, storeSettings } from "./storage.js";
import { state, update, watch } from "./store.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const controls = /** @type {Control[]} */ ([...document.querySelectorAll("[data-setting]")]);
const notation = find("notation", HTMLSelectElement);

/** @param {Control} control */
function nameOf(control) {
  return /** @type {keyof import("./model.js").Settings} */ (control.dataset.setting);
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement}
 */
function isCheckable(control) {
  return control instanceof HTMLInputElement;
}

function drawControls() {
  for (const control of controls) {
    const value = state.settings[nameOf(control)];
    if (isCheckable(control)) control.checked = control.value === value;
    else if (control.value !== value) control.value = value;
  }
}

/**
 * Whether a stored value is one that its menu or its radio buttons offer.
 * @param {[string, string]} setting
 */
function isOffered([name, value]) {
  const own = controls.filter((control) => nameOf(control) === name && control !== notation);
  const choices = own.flatMap((control) => {
    if (control instanceof HTMLSelectElement) return [...control.options].map((option) => option.value);
    return control.type === "radio" ? [control.value] : [];
  });
  return choices.length === 0 || choices.includes(value);
}

export function restoreSettings() {
  update((now) => choose(now, Object.fromEntries(Object.entries(loadSettings()).filter(isOffered))));
}

for (const control of controls) {
  control.addEventListener("input", () =>
    update((now) => choose(now, { [nameOf(control)]: isCheckable(control) && !control.checked ? "" : control.value })),
  );
}

watch(
  () => [info()?.notations],
  (notations = []) => {
    notation.replaceChildren(
      new Option("In words", "words"),
      ...notations.map(({ name, title }) => new Option(title, name)),
    );
    drawControls();
  },
);

watch(
  ({ settings }) => [settings],
  (settings) => {
    drawControls();
    storeSettings(settings);
  },
);
