// Draws the host's snapshots, and sends what the player does. Every rule is the host's.

import * as board from "./board.js";
import * as link from "./link.js";

const TITLE = document.title;
const TOAST_MS = 5000;
const LOG_LENGTH = 500;
const CONTROLS = ["undo", "new", "concede", "review", "quit"];

const $ = (id) => document.getElementById(id);

// The newest snapshot, or null before joining.
let shown = null;
// While the stream is down, the words to show in place of the snapshot's.
let outage = null;
// Why the last intent was refused.
let refusal = "";
let toastTimer;

// A screen reader speaks a live region again whenever it is written to.
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

function tell({ status, detail, notice = "", urgent = false }) {
  write($("status"), status);
  write($("detail"), notice || detail);
  $("detail").classList.toggle("notice", notice !== "");
  $("card").classList.toggle("urgent", urgent);
  document.title = urgent ? `${status.replaceAll("\n", " ")} · ${TITLE}` : TITLE;
}

function drawPlayer(place, { name, mark, toMove }) {
  place.dataset.mark = mark;
  place.classList.toggle("to-move", toMove);
  write(place.lastChild, name);
}

function drawAnswers(asking) {
  const [appears, focused] = [asking && $("answers").hidden, document.activeElement];
  $("answers").hidden = !asking;
  if (!asking && $("answers").contains(focused)) board.focus();
  // A question that the player brought up takes the focus, on its harmless answer.
  if (appears && shown.confirming) $("no").focus();
}

function draw() {
  const can = (control) => !outage && shown.enabled[control];
  board.draw({ ...shown.board, playable: can("play"), mine: shown.me.mark });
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

  drawAnswers(can("answer"));
  for (const control of [...CONTROLS, "send"]) $(control).disabled = !can(control);
  $("close").disabled = !can("quit");
  $("other").disabled = !can("new");
  $("offer").lastElementChild.disabled = !can("new");
  $("chat").disabled = shown.ended;
  document.body.classList.toggle("offline", outage !== null);
}

// On a phone a panel may open below the screen's edge. Closing it goes back to the board.
function showPanel(panel, open) {
  if (panel.hidden !== open) return;
  if (panel.contains(document.activeElement)) board.focus();
  panel.hidden = !open;
  if (open) panel.scrollIntoView({ block: "nearest" });
  else scrollTo(0, 0);
}

function drawReview(lines) {
  write($("lines"), lines.join("\n"));
  showPanel($("findings"), lines.length > 0);
}

// On a phone the log may be below the screen's edge.
function toast(text) {
  if ($("log").getBoundingClientRect().bottom <= innerHeight) return;
  $("toast").dataset.text = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("toast").hidden = true; }, TOAST_MS);
}

// The host keeps only the newest entries. What is new is what follows the overlap with the last lot.
function drawLog(entries, older) {
  const log = $("log");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  let overlap = older ?? [];
  while (overlap.some(({ text }, at) => text !== entries[at]?.text)) overlap = overlap.slice(1);
  for (const { kind, who, text } of entries.slice(overlap.length)) {
    const line = board.element("p", board.element("bdi", text));
    if (who) line.prepend(board.element("small", `${who} `));
    line.className = kind;
    log.append(line);
    if (older && who) toast(`${who} ${text}`);
  }
  while (log.children.length > LOG_LENGTH) log.firstChild.remove();
  if (following) log.scrollTop = log.scrollHeight;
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

function unfold(button, open) {
  button.setAttribute("aria-expanded", open);
  showPanel($(button.getAttribute("aria-controls")), open);
}

function onSubmit(id, handle) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

board.listen({ choose: draw, play: (square) => outage || act("play", { square }) });
for (const intent of [...CONTROLS, "yes", "no", "close"]) {
  // The second half of a double click would answer whatever question comes next.
  $(intent).addEventListener("click", ({ detail: count }) => count > 1 || act(intent));
}
new ResizeObserver(() => $("log").scrollTo(0, $("log").scrollHeight)).observe($("log"));
$("resume").addEventListener("click", link.wake);
$("help").addEventListener("click", () => unfold($("help"), $("manual").hidden));
$("other").addEventListener("click", () => {
  $("shape").value = shown.board.shape;
  unfold($("other"), $("offer").hidden);
});

document.addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  if (key === "Escape") for (const id of ["help", "other"]) unfold($(id), false);
  if (repeat || ctrlKey || metaKey || altKey || target.matches("input, select")) return;
  if (shown && key.startsWith("Arrow") && target.matches("body, #controls *")) board.focus();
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
  link.remember("name", $("name").value);
  const answer = await link.join($("name").value, $("password").value);
  button.disabled = false;
  $("refusal").hidden = answer === "";
  write($("refusal"), answer);
});

$("name").value = link.recall("name");
link.connect({
  lobby({ status, detail, password }, hadSeat) {
    [shown, outage, refusal] = [null, null, ""];
    $("log").replaceChildren();
    $("answers").hidden = true;
    $("secret").hidden = !password;
    show("lobby");
    tell({ status, detail, notice: hadSeat && !detail ? "Your old match is gone." : "" });
  },
  snapshot(snapshot) {
    const older = shown?.log;
    if (snapshot.revision !== shown?.revision) refusal = "";
    [shown, outage] = [snapshot, null];
    show("match");
    draw();
    drawReview(snapshot.review);
    drawLog(snapshot.log, older);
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
