// The form for joining.

import { $, onSubmit, write } from "./dom.js";
import { keys, recall, remember } from "./keys.js";
import * as link from "./link.js";

/**
 * @typedef {object} Lobby
 * @property {string} status
 * @property {string} detail
 * @property {string} farewell For the player who has just left.
 * @property {string} needsCode What to tell a page that has no code, or "" if none is needed.
 */

/** Enough for the host to tell that a name is too long. */
const NAME_LENGTH = 100;

/** @type {Lobby | null} */
let lobby = null;
/** Why the last Join failed. It holds until the lobby changes. */
let refusal = "";
let isJoining = false;

/** @type {(next: Lobby | null) => void} */
export function draw(next) {
  if (next?.status !== lobby?.status) refusal = "";
  if (!next) isJoining = false;
  lobby = next;
  const alert = refusal || (lobby && !keys.code ? lobby.needsCode : "");
  $("join").hidden = !lobby;
  $("enter").disabled = isJoining;
  $("refusal").hidden = !alert;
  write($("refusal"), alert);
}

onSubmit($("join"), async () => {
  const name = $("name").value.trim();
  remember("name", name);
  refusal = "";
  isJoining = true;
  draw(lobby);
  const answer = await link.join([...name || $("name").placeholder].slice(0, NAME_LENGTH).join(""));
  // The match may have come ahead of this reply.
  if (!isJoining) return;
  refusal = answer;
  isJoining = false;
  draw(lobby);
  if (answer) $("enter").focus();
});

addEventListener("hashchange", () => { refusal = ""; });
$("name").value = recall("name");
$("name").placeholder = "Guest";
