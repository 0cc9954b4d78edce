// Helpers for the document. Text is only ever written as text, never as markup.

/** @type {(id: string) => HTMLElement} */
export const $ = (id) => document.getElementById(id);

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Writes only a change, since a screen reader speaks a live region whenever it is written to.
 * @type {(target: Element, text: string) => void}
 */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Sets an attribute, or removes it if the value is empty or false.
 * @type {(target: Element, attribute: string, value: string | false) => void}
 */
export function set(target, attribute, value) {
  if (!value) target.removeAttribute(attribute);
  else if (target.getAttribute(attribute) !== value) target.setAttribute(attribute, value);
}

/** @type {(form: HTMLElement, handle: () => void) => void} */
export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}
