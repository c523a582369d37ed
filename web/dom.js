// Small helpers over the DOM. Text always goes in as text, never as markup.

/** A guess: what has a mouse has keys. */
export const hasKeyboard = matchMedia("(hover: hover)").matches;

/**
 * The element with this id, checked to be of the expected kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} named ${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {() => unknown} action
 */
export function button(text, action, className = "") {
  const element = make("button", className, text);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  const element = find(id, HTMLButtonElement);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") action();
  });
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  const form = find(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  return form;
}

/**
 * Unlike `disabled`, this does not take the focus away from a keyboard user.
 * @param {HTMLElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", String(!enabled));
}

/**
 * Sets CSS custom properties.
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} values
 */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Sets an element's text, unless it has that already: a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces what an element holds. A keyboard user who was in there stays on the button with the same
 * name or text, or else goes on from `home`.
 * @param {HTMLElement} element
 * @param {HTMLElement} home
 * @param {(Node | string | false | null | undefined)[]} content
 */
export function fill(element, home, content) {
  const nameOf = (/** @type {Element} */ it) => it.getAttribute("name") ?? it.textContent;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...content.flatMap((part) => part || []));
  if (!focused) return;
  const same = [...element.querySelectorAll("button")].find((it) => nameOf(it) === nameOf(focused));
  (same ?? home).focus({ preventScroll: true });
}

/**
 * Scrolls the least that brings `element` into view, or its top if it does not fit.
 * A view calls this in a microtask, since the views that draw after it may still move the element.
 * @param {Element} element
 */
export function reveal(element) {
  element.scrollIntoView({ block: element.clientHeight > innerHeight ? "start" : "nearest" });
}

/** @param {Element} element */
export function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight;
}

/**
 * Copies `text`, and says for a moment in the button's `<span>` whether that worked.
 * @param {HTMLButtonElement} source
 * @param {string} text
 */
export async function copy(source, text) {
  const label = source.querySelector("span") ?? source;
  const resting = (label.dataset.resting ??= label.textContent);
  try {
    await navigator.clipboard.writeText(text);
    label.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP to another machine.
    label.textContent = "Not copied";
    prompt("This browser does not let the page copy. Copy this by hand:", text);
  }
  clearTimeout(Number(label.dataset.timer));
  label.dataset.timer = String(setTimeout(() => (label.textContent = resting), 1500));
}
