// Tells what is happening: on the card under the board and, where the browser allows, by the tab's
// title, a buzz and a screen that stays on.

import { $, write } from "./dom.js";

/**
 * @typedef {object} Words
 * @property {string} status
 * @property {string} detail
 * @property {string} [notice] A refusal or a warning.
 * @property {boolean} [isAsking] Whether the player is to move or to answer.
 */

const TITLE = document.title;
const BUZZ_MS = 60;

let wasAsked = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/** @type {(words: Words) => void} */
export function tell({ status, detail, notice = "", isAsking = false }) {
  write($("status"), status);
  write($("notice"), notice);
  write($("detail"), detail);
  $("card").classList.toggle("asking", isAsking);
  document.title = isAsking ? `${status} · ${TITLE}` : TITLE;
  const mayBuzz = navigator.userActivation?.hasBeenActive ?? true;
  if (isAsking && !wasAsked && mayBuzz) navigator.vibrate?.(BUZZ_MS);
  wasAsked = isAsking;
}

/**
 * Only a page that came over HTTPS has a wake lock.
 * @type {(isWanted: boolean) => void}
 */
export function stayAwake(isWanted) {
  if (isWanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

// The browser takes the lock back from a hidden page. The next state asks for it again.
document.addEventListener("visibilitychange", () => stayAwake(false));
