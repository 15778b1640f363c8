// Makes elements. Text is only ever added as text.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {Child[]} children those that are false, undefined or empty are left out
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  for (const child of children) {
    if (child) {
      element.append(child);
    }
  }
  return element;
}

/** The attributes of a field for a code or a number. A tablet's keypad for numbers may lack the minus sign. */
export const verbatim = {
  type: "text", autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false",
};

/**
 * Makes a button for a tool, which may be clicked in quick succession.
 * @type {(label: string, run: () => void, style?: string) => HTMLButtonElement}
 */
export function tool(label, run, style = "") {
  const element = make("button", { type: "button", class: style }, label);
  element.addEventListener("click", run);
  return element;
}

/**
 * Makes a button that ignores the second half of a double click, which may have been meant for the page before.
 * @type {(label: string, run: () => void, style?: string) => HTMLButtonElement}
 */
export function button(label, run, style = "") {
  const element = make("button", { type: "button", class: style }, label);
  element.addEventListener("click", (event) => {
    if (event.detail < 2) {
      run();
    }
  });
  return element;
}

/** @type {(text: string | undefined) => HTMLParagraphElement[]} */
export const paragraphs = (text = "") => text.split("\n").filter(Boolean).map((line) => make("p", {}, line));

/**
 * Sets an element's text only if it differs, so that a screen reader does not say it again.
 * @type {(element: HTMLElement, text?: string) => void}
 */
export function setText(element, text = "") {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}
