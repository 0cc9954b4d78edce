// Draws the chat and the story of the match.

import { $, element } from "./dom.js";
import { guard } from "./guard.js";

/** @typedef {{kind: "mine" | "theirs" | "event", who: string, text: string}} Line */

const LENGTH = 500;
/** A reader who has scrolled up by more than this is left there. */
const FOLLOWING_PX = 24;

const log = $("log");
/** @type {Line[]} The host's lines, as last drawn. */
let drawn = [];
let isFollowing = true;

/** @type {(hasUnread: boolean) => void} */
function signal(hasUnread) {
  $("unread").hidden = !hasUnread;
  $("lower").classList.toggle("unread", hasUnread);
  guard($("unread"), hasUnread);
}

/** A panel may be in the log's place. */
const isInView = () => isFollowing && log.offsetParent !== null;

function follow() {
  if (!isInView()) return;
  log.scrollTop = log.scrollHeight;
  signal(false);
}

/**
 * The host keeps only the newest lines. Those after the overlap with the last lot are new.
 * @type {(lines: Line[]) => void}
 */
export function draw(lines) {
  let overlap = drawn;
  while (overlap.some(({ text }, at) => text !== lines[at]?.text)) overlap = overlap.slice(1);
  drawn = lines;
  for (const { kind, who, text } of lines.slice(overlap.length)) {
    const line = element("p", element("bdi", text));
    if (who) line.prepend(element("small", `${who} `));
    line.className = kind;
    log.append(line);
    if (kind === "mine") isFollowing = true;
    if (kind === "theirs" && !isInView()) signal(true);
  }
  while (log.children.length > LENGTH) log.firstChild.remove();
  follow();
}

export function clear() {
  drawn = [];
  isFollowing = true;
  log.replaceChildren();
  signal(false);
}

log.addEventListener("scroll", () => {
  isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOWING_PX;
  if (isFollowing) signal(false);
});
$("unread").addEventListener("click", () => {
  isFollowing = true;
  follow();
});
new ResizeObserver(follow).observe(log);
