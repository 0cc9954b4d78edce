// Draws a match, and sends what the player does in it. Every rule is the host's.

import * as board from "./board.js";
import { tell } from "./card.js";
import * as controls from "./controls.js";
import { $, element, onSubmit, write } from "./dom.js";
import { guard } from "./guard.js";
import * as link from "./link.js";
import * as log from "./log.js";
import * as review from "./review.js";

/**
 * @typedef {{name: string, note: string, mark: string, wins: number, toMove: boolean}} Player
 *
 * @typedef {object} MatchState
 * @property {string} id
 * @property {{seat: number, revision: number}} stamp Names the prompt that an intent is meant for.
 * @property {Player} me
 * @property {Player} them
 * @property {number} game
 * @property {number} ties
 * @property {string} score
 * @property {string} rules
 * @property {import("./board.js").Board} board
 * @property {boolean} canPlay
 * @property {boolean} canChat
 * @property {boolean} isConfirming
 * @property {boolean} isOver
 * @property {import("./controls.js").Control[]} controls
 * @property {import("./review.js").Review | null} review
 * @property {{name: string, text: string}} record The game as SGF.
 * @property {import("./log.js").Line[]} log
 *
 * @typedef {MatchState & import("./card.js").Words} Match
 */

/** Less than anyone takes to see that it is their move, and to aim. */
const TURN_SETTLE_MS = 250;
/** Enough for the host to tell that a line is too long, and within its limit on a request. */
const CHAT_LENGTH = 300;

/** @type {Match | null} */
let match = null;
/** @type {import("./card.js").Words | null} What to say while the host does not answer. */
let outage = null;
/** Why the last intent was refused. */
let refusal = "";
/** @type {string | null} The square of a move that the host has yet to confirm. */
let pending = null;
/** Whether an intent is on its way. Chat does not count. */
let isSending = false;
/** How many lines of chat the host has yet to confirm. */
let unsentChat = 0;
/** The control that was pressed last, which gets the focus back after its question. */
let lastAction = "";

/** @type {(place: HTMLElement, player: Player) => void} */
function drawPlayer(place, { name, note, mark, toMove }) {
  place.dataset.mark = mark;
  place.classList.toggle("to-move", toMove);
  write(place.querySelector("bdi"), name);
  write(place.querySelector("small"), note);
}

function drawHeader() {
  const { me, them, game, ties, score } = match;
  drawPlayer($("me"), me);
  drawPlayer($("them"), them);
  $("score").setAttribute("aria-label", `Game ${game}: you are ${me.mark}. ${score}`);
  write($("score").firstChild, `${me.wins} : ${them.wins}`);
  write($("score").lastChild, `Game ${game}, ties ${ties}`);
}

function redraw() {
  if (!match) return;
  const position = controls.panel === "review" ? review.draw(match.board, match.review) : match.board;
  const playable = match.canPlay && !outage;
  board.draw({ ...position, playable, mine: match.me.mark, pending });
  const chosen = board.chosenName();
  const notice = chosen ? `Tap ${chosen} again to play it.` : refusal || match.notice;
  const unsent = unsentChat > 0 ? "Your last message may not have arrived yet." : "";
  tell(outage ? { ...outage, notice: refusal || unsent } : { ...match, notice });
  drawHeader();
  controls.draw(match.controls, !outage);
  write($("rules"), match.rules);
  $("send").disabled = !match.canChat || outage !== null;
  document.body.classList.toggle("offline", outage !== null);
  document.body.classList.toggle("sending", isSending);

  const prompt = JSON.stringify([match.stamp, outage === null]);
  guard($("board"), prompt, playable ? TURN_SETTLE_MS : undefined);
  guard($("answers"), [prompt, isSending]);
  guard($("controls"), isSending);
}

/** A control that is disabled or hidden drops the focus, and a keyboard needs somewhere to go on from. */
function moveFocus(before) {
  const focused = document.activeElement;
  if (focused.matches("input")) return;
  if (match.isConfirming && !before?.isConfirming) controls.focus("no");
  else if (before?.isConfirming && !match.isConfirming) {
    // To the next question, No may be the answer that ends the match.
    $("board").focus();
    controls.focus(lastAction);
  } else if (focused.disabled || !focused.offsetParent) $("board").focus();
}

/** @type {(next: Match, whileOffline: import("./card.js").Words | null) => void} */
export function draw(next, whileOffline) {
  if (next.id !== match?.id) clear();
  const before = match;
  match = next;
  outage = whileOffline;
  if (JSON.stringify(match.stamp) !== JSON.stringify(before?.stamp)) {
    refusal = "";
    pending = null;
  }
  if (controls.panel === "review" && !match.review) controls.openPanel(null);
  redraw();
  log.draw(match.log);
  moveFocus(before);
}

/** Leaves nothing of this match for whoever plays the next. */
export function clear() {
  match = null;
  controls.openPanel(null);
  log.clear();
  $("chat").value = "";
}

/**
 * Resolves to whether the host took the intent.
 * @type {(intent: string, fields?: object) => Promise<boolean>}
 */
async function send(intent, fields = {}) {
  refusal = "";
  const sent = link.send({ intent, ...match.stamp, ...fields });
  redraw();
  refusal = await sent;
  redraw();
  return refusal === "";
}

/** @type {(intent: string, fields?: object) => Promise<boolean>} */
async function act(intent, fields) {
  if (isSending || outage) return false;
  isSending = true;
  const wasTaken = await send(intent, fields);
  isSending = false;
  if (!wasTaken) pending = null;
  redraw();
  return wasTaken;
}

/** @type {(square: string) => void} */
function play(square) {
  if (pending || isSending || outage || controls.panel === "review") return;
  if (match.canPlay) pending = square;
  act("play", { square });
}

/** @type {(panel: string | null) => void} */
function showPanel(panel) {
  controls.openPanel(panel);
  review.reset();
  $("shape").value = match.board.shape;
  redraw();
  // The lobby may have been waiting for the review to close.
  if (!panel) document.dispatchEvent(new Event("panelclose"));
}

function download() {
  const anchor = element("a");
  anchor.download = match.record.name;
  anchor.href = `data:application/x-go-sgf;charset=utf-8,${encodeURIComponent(match.record.text)}`;
  anchor.click();
}

controls.listen((action) => {
  if (action === "save") download();
  else if (["help", "offer", "review"].includes(action)) showPanel(controls.panel === action ? null : action);
  else act(action);
  if (!["yes", "no"].includes(action)) lastAction = action;
});
board.listen({ choose: redraw, play });
review.listen(redraw);

$("shapes").addEventListener("click", ({ target }) => {
  if (target.value) $("shape").value = target.value;
});
onSubmit($("offer"), async () => {
  if (await act("new", { board: $("shape").value, first: $("first").value }) && match) showPanel(null);
});

onSubmit($("talk"), async () => {
  const { id } = match;
  const text = $("chat").value;
  if (text.trim() === "") return;
  $("chat").value = "";
  unsentChat += 1;
  const wasTaken = await send("say", { text: [...text.trim()].slice(0, CHAT_LENGTH).join("") });
  unsentChat -= 1;
  redraw();
  if (!wasTaken && match?.id === id) $("chat").value = `${text} ${$("chat").value}`.trim();
});

// No letter is a command, so a sentence typed outside the chat box lands in it and does no harm.
document.addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  if (!match || ctrlKey || metaKey || altKey) return;
  if (key === "Escape" && match.isConfirming) act("no");
  else if (key === "Escape") showPanel(null);
  if (target.matches("input, select, #board button") && key.length > 1) return;
  if (target.matches("input, select")) return;

  if (match.canPlay && board.hasSquare(key)) {
    if (!repeat) play(key);
  } else if (/^\S$/u.test(key)) {
    if ($("chat").offsetParent === null) showPanel(null);
    $("chat").focus();
  } else if (controls.panel === "review") {
    review.press(key);
  } else if (key.startsWith("Arrow") && !target.matches("#log, .panel *")) {
    board.focus();
  }
});
