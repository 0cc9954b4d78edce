// Steps through a finished game. The host sends its whole review, so this works after it has left.

import { $, element, set, write } from "./dom.js";

/**
 * A ply is the number of moves on the board.
 * @typedef {object} Review
 * @property {string} progress Empty once the rest is there.
 * @property {number} start The ply to open at.
 * @property {string[]} places A name for each ply.
 * @property {{text: string, ply: number | null}[]} findings
 * @property {{ply: number, played: number, better: number}[]} mistakes
 */

/** @type {Record<string, (last: number) => number>} The ply that each button leads to. */
const STEPS = {
  "first-move": () => 0,
  back: () => Math.max(ply - 1, 0),
  next: (last) => Math.min(ply + 1, last),
  "last-move": (last) => last,
};

let ply = 0;
/** What the lists were built from. */
let listed = "";

/** @type {(text: string, target: number, label?: string) => HTMLElement} */
function jump(text, target, label = "") {
  const button = element("button", text);
  button.value = target;
  set(button, "aria-label", label);
  return button;
}

/** @type {(board: import("./board.js").Board, review: Review) => void} */
function list({ names, moves }, { progress, start, findings }) {
  const squares = names.split(" ");
  ply = progress ? moves.length : start;
  $("findings").replaceChildren(...findings.map((finding) => (
    finding.ply === null ? element("p", finding.text) : jump(finding.text, finding.ply)
  )));
  $("moves").replaceChildren("Moves:", ...moves.flatMap((at, index) => (
    [" ", jump(squares[at], index + 1, `Move ${index + 1}: ${squares[at]}`)]
  )));
}

/**
 * Draws the panel, and returns the position to show in place of `board`.
 * @type {(board: import("./board.js").Board, review: Review) => object}
 */
export function draw(board, review) {
  const source = JSON.stringify([board.moves, review.findings]);
  if (source !== listed) list(board, review);
  listed = source;

  const last = board.moves.length;
  write($("place"), review.progress || review.places[ply]);
  for (const [id, step] of Object.entries(STEPS)) {
    $(id).value = step(last);
    set($(id), "aria-disabled", step(last) === ply && "true");
  }
  for (const button of $("review").querySelectorAll(".body button")) {
    set(button, "aria-current", Number(button.value) === ply && "step");
  }

  const later = board.moves.slice(ply);
  return {
    ...board,
    marks: [...board.marks].map((mark, at) => (later.includes(at) ? "." : mark)).join(""),
    moves: board.moves.slice(0, ply),
    winning: ply === last ? board.winning : [],
    mistake: review.mistakes.find((mistake) => mistake.ply === ply),
    numbered: true,
  };
}

export function reset() {
  listed = "";
}

/**
 * Steps as the left and right arrows, Home and End do.
 * @type {(key: string) => void}
 */
export function press(key) {
  const id = { Home: "first-move", ArrowLeft: "back", ArrowRight: "next", End: "last-move" }[key];
  if (id) $(id).click();
}

/** @type {(redraw: () => void) => void} */
export function listen(redraw) {
  $("review").addEventListener("click", ({ target }) => {
    if (!target.value) return;
    ply = Number(target.value);
    redraw();
  });
}
