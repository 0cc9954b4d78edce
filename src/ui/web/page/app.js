// Chooses what to show, from the host's newest state and whether it still answers.

import { stayAwake, tell } from "./card.js";
import * as controls from "./controls.js";
import { $ } from "./dom.js";
import { guard } from "./guard.js";
import * as link from "./link.js";
import * as lobby from "./lobby.js";
import * as match from "./match.js";

/** @typedef {{lobby?: import("./lobby.js").Lobby, match?: import("./match.js").Match}} State */

const STILL_LOOKING = "This page keeps looking, and goes on by itself if the match is resumed.";

/** @type {State} */
let state = {};
/** @type {import("./card.js").Words | null} What to say while the host does not answer. */
let outage = null;
/** @type {import("./match.js").Match | null} The match on the screen. */
let shown = null;
/** Why the lobby has taken a match's place. */
let parting = "";

function draw() {
  // A host that starts afresh does not cut short the review of its last game.
  if (state.lobby && shown && controls.panel !== "review") {
    parting = state.lobby.farewell || "Your match is no longer open here.";
    shown = null;
    match.clear();
  }
  shown = state.match ?? shown;
  document.body.classList.toggle("seated", shown !== null);
  lobby.draw(shown ? null : state.lobby ?? null);
  if (shown?.isOver) match.draw(shown, outage && { status: shown.status, detail: STILL_LOOKING });
  else if (shown) match.draw(shown, state.lobby ? { status: "The match is over", detail: "" } : outage);
  else if (outage) tell(outage);
  else if (state.lobby) tell({ ...state.lobby, notice: parting });
  stayAwake(shown !== null && !shown.isOver && !outage);
  guard(document.body, [shown?.board.shape, innerWidth, innerHeight]);
}

$("resume").addEventListener("click", link.follow);
document.addEventListener("panelclose", draw);
addEventListener("resize", draw);

link.connect({
  state(next) {
    state = next;
    outage = null;
    $("resume").hidden = true;
    draw();
  },
  offline(seemsGone) {
    const detail = seemsGone ? `Perhaps the host has left. ${shown ? STILL_LOOKING : ""}` : "";
    outage = { status: "Reconnecting", detail };
    draw();
  },
  stopped(why, canRetry) {
    outage = { status: canRetry ? "Open in other tabs" : "The host refuses this page", detail: why };
    $("resume").hidden = !canRetry;
    guard($("resume"), Date.now());
    draw();
  },
});
