// Draws the board, and turns taps, clicks and keys into the choice of a square.

import { $, element, set } from "./dom.js";

/**
 * Squares are indexed across the rows, from the top left.
 * @typedef {object} Board
 * @property {string} shape As `--board` takes it.
 * @property {number} columns
 * @property {number} rows
 * @property {string} names The squares' names, with spaces between.
 * @property {string} marks An `X`, `O` or `.` for each square.
 * @property {number[]} moves
 * @property {number[]} winning
 *
 * @typedef {object} Overlay
 * @property {string} mine This player's mark.
 * @property {boolean} playable
 * @property {string | null} pending A move that the host has yet to confirm.
 * @property {boolean} [numbered]
 * @property {{played: number, better: number}} [mistake]
 */

/** A finger or a pen can miss a square that is smaller. */
const FINGER_PX = 40;
const RULER_PX = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grid = $("board");

/** @type {Board & Overlay} */
let board;
/** @type {string[]} */
let names = [];
/** @type {HTMLElement[]} */
let buttons = [];
/** The one square that Tab stops at. */
let cursor = 0;
/** @type {number | null} The square that a first tap chose. */
let chosen = null;
let isByMouse = true;

/** Squares named like h8 get a ruler on two sides. Numbered ones show their own names. */
const isRuled = () => /^\D/.test(names[0]);

function build() {
  const { columns, rows } = board;
  names = board.names.split(" ");
  buttons = names.map(() => element("button", element("i")));
  cursor = Math.floor(rows / 2) * columns + Math.floor(columns / 2);
  grid.replaceChildren(...buttons);

  const lines = Array.from({ length: rows }, (_, row) => names.slice(row * columns, (row + 1) * columns));
  $("squares").replaceChildren(...lines.map((line) => element("tr", ...line.map((name) => element("td", name)))));
  $("letters").replaceChildren(...(isRuled() ? lines[0] : []).map((name) => element("b", name[0])));
  $("numbers").replaceChildren(...(isRuled() ? lines : []).map(([name]) => element("b", name.slice(1))));
  $("room").classList.toggle("ruled", isRuled());
  $("room").style.setProperty("--columns", columns);
  $("room").style.setProperty("--rows", rows);
  fit();
}

/** Makes the squares as large as their room allows. Safari 15 has no container units for this. */
function fit() {
  if (!board) return;
  const { clientWidth, clientHeight, style } = $("room");
  const ruler = isRuled() ? RULER_PX : 0;
  const side = Math.min((clientWidth - ruler) / board.columns, (clientHeight - ruler) / board.rows);
  style.setProperty("--ruler", `${ruler}px`);
  style.setProperty("--side", `${side}px`);
}

/**
 * What sets a square apart: its class, and the same in words.
 * @type {(at: number) => string[]}
 */
function emphasis(at) {
  if (at === board.mistake?.played) return ["mistake", "mistake"];
  if (at === board.mistake?.better) return ["better", "better move"];
  if (board.winning.includes(at)) return ["winning", "winning line"];
  if (at === board.moves[board.moves.length - 1]) return ["last", "last move"];
  const isChosen = at === chosen || names[at] === board.pending;
  return [isChosen && board.marks[at] === "." ? "chosen" : "", ""];
}

function paint() {
  buttons.forEach((button, at) => {
    const mark = board.marks[at].replace(".", "");
    const [style, description] = emphasis(at);
    const number = board.numbered && isRuled() ? board.moves.indexOf(at) + 1 : 0;
    set(button, "aria-label", mark ? `${names[at]}, ${mark}` : names[at]);
    set(button, "aria-description", description);
    set(button, "aria-disabled", (mark !== "" || !board.playable) && "true");
    set(button, "data-mark", style === "chosen" ? board.mine : mark);
    set(button, "data-number", number > 0 && String(number));
    set(button, "class", style);
    set(button, "tabindex", at === cursor ? "0" : "-1");
  });
  const highlight = (ruler, index) => [...ruler.children].forEach((label, at) => {
    label.classList.toggle("chosen", chosen !== null && at === index);
  });
  highlight($("letters"), chosen % board.columns);
  highlight($("numbers"), Math.floor(chosen / board.columns));
}

/** @type {(next: Board & Overlay) => void} */
export function draw(next) {
  const isNewShape = next.names !== board?.names;
  if (!next.playable || next.marks !== board?.marks) chosen = null;
  board = next;
  if (isNewShape) build();
  paint();
}

/** @type {() => string | undefined} */
export const chosenName = () => names[chosen];

/** @type {(name: string) => boolean} */
export const hasSquare = (name) => names.includes(name);

export function focus() {
  buttons[cursor].focus();
}

/** @type {(handlers: {choose: () => void, play: (name: string) => void}) => void} */
export function listen({ choose, play }) {
  new ResizeObserver(fit).observe($("room"));
  grid.addEventListener("pointerdown", ({ pointerType }) => {
    isByMouse = pointerType === "mouse";
  });
  grid.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (!button) return;
    cursor = buttons.indexOf(button);
    // A click from a key or a screen reader has no count of taps, and cannot miss.
    const mayMiss = !isByMouse && detail > 0 && button.offsetWidth < FINGER_PX;
    const isFree = !button.hasAttribute("aria-disabled");
    chosen = mayMiss && isFree && cursor !== chosen ? cursor : null;
    paint();
    if (chosen === null) play(names[cursor]);
    else choose();
  });
  grid.addEventListener("keydown", (event) => {
    const from = buttons.indexOf(event.target);
    if (from < 0 || !(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const within = (index, count) => Math.max(0, Math.min(index, count - 1));
    const column = within(from % board.columns + across, board.columns);
    cursor = within(Math.floor(from / board.columns) + down, board.rows) * board.columns + column;
    paint();
    focus();
  });
}
