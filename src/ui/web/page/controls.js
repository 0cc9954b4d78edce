// The buttons that the host lists, and the panels that some of them open.

import { $, element, set } from "./dom.js";
import { guard } from "./guard.js";

/** @typedef {{label: string, action: string, isAnswer: boolean, enabled: boolean}} Control */

const PANELS = ["help", "offer", "review"];
/** These need no host, so they work in an outage and after the match. */
const LOCAL = ["help", "review", "save"];

/** @type {Map<string, HTMLElement>} Buttons are kept by action, so that they keep the focus. */
const buttons = new Map();
/** @type {(action: string) => void} */
let onPress;

/** @type {string | null} The open panel. */
export let panel = null;

/** @type {(control: Control) => HTMLElement} */
function add({ label, action, isAnswer }) {
  const button = element("button", label);
  button.classList.toggle("main", action === "yes");
  button.addEventListener("click", () => onPress(action));
  $(isAnswer ? "answers" : "controls").append(button);
  buttons.set(action, button);
  return button;
}

/** @type {(listed: Control[], isOnline: boolean) => void} */
export function draw(listed, isOnline) {
  const controls = listed.flatMap((control) => (
    control.action === "new" ? [control, { ...control, label: "Other board", action: "offer" }] : [control]
  ));
  for (const [action, button] of buttons) button.hidden = !controls.some((one) => one.action === action);
  for (const control of controls) {
    const button = buttons.get(control.action) ?? add(control);
    button.disabled = !control.enabled || !(isOnline || LOCAL.includes(control.action));
    set(button, "aria-expanded", PANELS.includes(control.action) && String(control.action === panel));
    guard(button, button.disabled);
  }
}

/** @type {(next: string | null) => void} */
export function openPanel(next) {
  const closed = panel;
  const hadFocus = closed !== null && $(closed).contains(document.activeElement);
  panel = next;
  for (const id of PANELS) $(id).hidden = id !== panel;
  $("lower").classList.toggle("covered", panel !== null);
  guard($("lower"), panel);
  if (panel) $(panel).querySelector(".close").focus();
  else if (hadFocus) focus(closed);
}

/** @type {(action: string) => void} */
export function focus(action) {
  buttons.get(action)?.focus();
}

/** @type {(press: (action: string) => void) => void} */
export function listen(press) {
  onPress = press;
  for (const id of PANELS) $(id).querySelector(".close").addEventListener("click", () => press(id));
}
