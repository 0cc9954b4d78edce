// Draws the chat and the story of the match.

import { element } from "./board.js";

const TOAST_MS = 5000;
const LENGTH = 500;
// A reader who has scrolled up by more than this is left there.
const FOLLOWING_PX = 40;

const [log, toast] = ["log", "toast"].map((id) => document.getElementById(id));
let toastTimer;

// On a phone the log may be below the screen's edge.
function announce(text) {
  if (log.getBoundingClientRect().bottom <= innerHeight) return;
  toast.dataset.text = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { toast.hidden = true; }, TOAST_MS);
}

function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}

// The host keeps only the newest entries. Those after the overlap with the older lot are new.
export function draw(entries, older) {
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOWING_PX;
  let overlap = older ?? [];
  while (overlap.some(({ text }, at) => text !== entries[at]?.text)) overlap = overlap.slice(1);
  for (const { kind, who, text } of entries.slice(overlap.length)) {
    const line = element("p", element("bdi", text));
    if (who) line.prepend(element("small", `${who} `));
    line.className = kind;
    log.append(line);
    if (older && kind === "theirs") announce(`${who} ${text}`);
  }
  while (log.children.length > LENGTH) log.firstChild.remove();
  if (following) scrollToEnd();
}

export function clear() {
  log.replaceChildren();
}

new ResizeObserver(scrollToEnd).observe(log);
