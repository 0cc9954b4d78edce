// Draws the host's snapshots, and sends what the player does. Every rule is the host's.

import * as board from "./board.js";
import * as link from "./link.js";
import * as log from "./log.js";

const TITLE = document.title;
const CONTROLS = ["undo", "new", "concede", "review", "quit"];

const $ = (id) => document.getElementById(id);

// The newest snapshot, or null before joining.
let shown = null;
// While the stream is down, the words to show in place of the snapshot's.
let outage = null;
// Why the last intent was refused.
let refusal = "";
// The square of a move that the host has yet to confirm.
let pending = null;
let byKeyboard = false;

// A screen reader speaks a live region again whenever it is written to.
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// A notice takes the place of the detail, unless that says what an offer is.
function tell({ status, detail, notice = "", offered = false, urgent = false }) {
  write($("status"), status);
  write($("detail"), notice && !offered ? "" : detail);
  write($("notice"), notice);
  $("card").classList.toggle("urgent", urgent);
  document.title = urgent ? `${status.replaceAll("\n", " ")} · ${TITLE}` : TITLE;
}

function drawPlayer(place, { name, mark, toMove }) {
  place.dataset.mark = mark;
  place.classList.toggle("to-move", toMove);
  write(place.lastChild, name);
}

function draw() {
  const can = (control) => !outage && shown.enabled[control];
  board.draw({ ...shown.board, playable: can("play"), mine: shown.me.mark, pending });
  const chosen = board.chosenName();
  if (outage) tell(outage);
  else if (chosen) tell({ ...shown, notice: `Tap ${chosen} again to play it.` });
  else tell({ ...shown, notice: refusal || shown.notice });

  drawPlayer($("me"), shown.me);
  drawPlayer($("them"), shown.them);
  $("score").setAttribute("aria-label", `Game ${shown.game}: you are ${shown.me.mark}. ${shown.score}`);
  write($("score").firstChild, `${shown.me.wins} : ${shown.them.wins}`);
  write($("score").lastChild, `Game ${shown.game}, ties ${shown.ties}`);
  write($("rules"), shown.rules);
  write($("lines"), shown.review.join("\n"));
  showPanel($("findings"), shown.review.length > 0);

  $("answers").hidden = !can("answer");
  for (const control of [...CONTROLS, "send"]) $(control).disabled = !can(control);
  $("close").disabled = !can("quit");
  $("other").disabled = !can("new");
  if (!can("new")) unfold($("other"), false);
  $("chat").disabled = shown.ended;
  document.body.classList.toggle("offline", outage !== null);
}

// On a phone a panel may open below the screen's edge. Closing it goes back to the board.
function showPanel(panel, open) {
  if (panel.hidden !== open) return;
  panel.hidden = !open;
  if (open) panel.scrollIntoView({ block: "nearest" });
  else scrollTo(0, 0);
}

// A control that is disabled or hidden drops the focus. The board is the place to go on from.
function keepFocus() {
  const focused = document.activeElement;
  if (byKeyboard && (focused.disabled || !focused.offsetParent)) board.focus();
}

function directAttention(before) {
  if (shown.confirming && !before?.confirming) $("no").focus();
  // To the next question, No may be the answer that ends the match.
  else if (before?.confirming && !shown.confirming) $("no").blur();
  keepFocus();
  const busy = document.activeElement.matches("input") || !$("manual").hidden;
  if (shown.board.marks !== before?.board.marks && !busy) scrollTo(0, 0);
}

function show(view) {
  document.body.classList.toggle("seated", view === "match");
  $("join").hidden = view !== "lobby";
  $("resume").hidden = true;
}

// The revision tells the host which state the player was looking at.
async function act(intent, fields = {}) {
  refusal = "";
  draw();
  const answer = await link.send({ intent, revision: shown.revision, ...fields });
  if (answer && shown) {
    refusal = answer;
    draw();
  }
  return answer === "";
}

async function play(square) {
  if (outage || pending) return;
  if (shown.enabled.play) pending = square;
  if (await act("play", { square }) || !shown) return;
  pending = null;
  draw();
}

function unfold(button, open) {
  button.setAttribute("aria-expanded", open);
  showPanel($(button.getAttribute("aria-controls")), open);
}

function closeAll() {
  for (const id of ["help", "other"]) unfold($(id), false);
  if (!outage && (shown.confirming || shown.review.length > 0)) act("close");
  keepFocus();
}

function onSubmit(id, handle) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

board.listen({ choose: draw, play });
for (const intent of [...CONTROLS, "yes", "no", "close"]) {
  // The second half of a double click would answer whatever question comes next.
  $(intent).addEventListener("click", ({ detail: count }) => count > 1 || act(intent));
}
$("resume").addEventListener("click", link.wake);
$("help").addEventListener("click", () => unfold($("help"), $("manual").hidden));
$("shapes").addEventListener("click", ({ target }) => {
  if (target.value) $("shape").value = target.value;
});
$("other").addEventListener("click", () => {
  $("shape").value = shown.board.shape;
  unfold($("other"), $("offer").hidden);
});

document.addEventListener("pointerdown", () => { byKeyboard = false; });
document.addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  byKeyboard = true;
  if (!shown || repeat || ctrlKey || metaKey || altKey) return;
  if (key === "Escape") closeAll();
  if (target.matches("input, select")) return;
  if (key.startsWith("Arrow") && target.matches("body, #controls *")) board.focus();
  if (board.hasSquare(key)) play(key);
  if (/^[yn]$/i.test(key) && !$("answers").hidden) act(key.toLowerCase() === "y" ? "yes" : "no");
});

onSubmit("offer", async () => {
  if (await act("new", { board: $("shape").value, first: $("first").value })) unfold($("other"), false);
});

onSubmit("talk", async () => {
  const text = $("chat").value;
  if (text.trim() === "") return;
  $("chat").value = "";
  if (!await act("say", { text })) $("chat").value ||= text;
});

onSubmit("join", async () => {
  const button = $("join").lastElementChild;
  button.disabled = $("refusal").hidden = true;
  for (const id of ["detail", "notice"]) write($(id), "");
  const name = $("name").value.trim() || $("name").placeholder;
  link.remember("name", name);
  const answer = await link.join(name, $("password").value);
  button.disabled = false;
  $("refusal").hidden = answer === "";
  write($("refusal"), answer);
  if (answer) ($("secret").hidden ? button : $("password")).focus();
});

// The host knows a returning player by name, so two who give none must not share one.
$("name").placeholder = `Guest ${Math.floor(1000 + Math.random() * 9000)}`;
$("name").value = link.recall("name");
link.connect({
  lobby({ status, detail, password }, hadSeat) {
    [shown, outage, refusal, pending] = [null, null, "", null];
    log.clear();
    $("answers").hidden = true;
    $("secret").hidden = !password;
    show("lobby");
    tell({ status, detail, notice: hadSeat && !detail ? "Your old match is gone." : "" });
  },
  snapshot(snapshot) {
    const before = shown;
    if (snapshot.revision !== before?.revision) [refusal, pending] = ["", null];
    [shown, outage] = [snapshot, null];
    show("match");
    draw();
    log.draw(snapshot.log, before?.log);
    directAttention(before);
    $("password").value = "";
    $("refusal").hidden = true;
  },
  offline(seemsGone) {
    const detail = seemsGone ? "No answer. Perhaps the host has left." : "Your match is kept for you.";
    outage = { status: "Reconnecting", detail: shown || seemsGone ? detail : "" };
    if (shown) draw();
    else tell(outage);
  },
  displaced() {
    outage = { status: "Open in other tabs", detail: "Four can follow the match at once." };
    if (shown) draw();
    $("resume").hidden = false;
  },
});
