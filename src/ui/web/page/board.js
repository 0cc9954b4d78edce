// Draws the board, and turns taps, clicks and keys into the choice of a square.

const FINGER_PX = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const [table, grid, letters, numbers, legend] = ["table", "board", "letters", "numbers", "squares"]
  .map((id) => document.getElementById(id));

let board = null;
let names = [];
let buttons = [];
// The one square that Tab stops at.
let cursor = 0;
// The square that a first tap chose.
let chosen = null;
let byTouch = false;

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function build({ columns, rows, squares }) {
  names = squares.split(" ");
  buttons = names.map(() => element("button", element("i")));
  cursor = Math.floor(rows / 2) * columns + Math.floor(columns / 2);
  grid.replaceChildren(...buttons);

  const lines = Array.from({ length: rows }, (_, row) => names.slice(row * columns, (row + 1) * columns));
  legend.replaceChildren(...lines.map((line) => element("tr", ...line.map((name) => element("td", name)))));

  // Squares named like h8 get a ruler on two sides. Numbered ones show their own names.
  const ruled = /^\D/.test(names[0]);
  table.classList.toggle("ruled", ruled);
  letters.replaceChildren(...(ruled ? lines[0] : []).map((name) => element("b", name[0])));
  numbers.replaceChildren(...(ruled ? lines : []).map(([name]) => element("b", name.slice(1))));
  table.style.setProperty("--columns", columns);
  table.style.setProperty("--rows", rows);
  table.style.setProperty("--longer", Math.max(columns, rows));
}

function set(target, attribute, value) {
  if (!value) target.removeAttribute(attribute);
  else if (target.getAttribute(attribute) !== value) target.setAttribute(attribute, value);
}

function paint() {
  buttons.forEach((button, at) => {
    const mark = board.marks[at].replace(".", "");
    const [last, winning] = [board.last.includes(at), board.winning.includes(at)];
    const faint = !mark && (at === chosen || names[at] === board.pending);
    set(button, "aria-label", mark ? `${names[at]}, ${mark}` : names[at]);
    set(button, "aria-description", winning ? "winning line" : last && "last move");
    set(button, "aria-disabled", (mark || !board.playable) && "true");
    set(button, "data-mark", faint ? board.mine : mark);
    set(button, "class", winning ? "winning" : last ? "last" : faint && "chosen");
    set(button, "tabindex", at === cursor ? "0" : "-1");
  });
  const highlight = (ruler, index) => [...ruler.children].forEach((label, at) => {
    label.classList.toggle("chosen", chosen !== null && at === index);
  });
  highlight(letters, chosen % board.columns);
  highlight(numbers, Math.floor(chosen / board.columns));
}

export function draw(next) {
  if (next.squares !== board?.squares) build(next);
  if (!next.playable || next.marks !== board?.marks) chosen = null;
  board = next;
  paint();
}

export function chosenName() {
  return names[chosen];
}

export function hasSquare(name) {
  return names.includes(name);
}

export function focus() {
  buttons[cursor].focus({ preventScroll: true });
}

export function listen({ choose, play }) {
  grid.addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType === "touch";
  });
  grid.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (!button) return;
    cursor = buttons.indexOf(button);
    // A click from a key or a screen reader has no count of taps, and cannot miss.
    const mayMiss = byTouch && detail > 0 && button.offsetWidth < FINGER_PX;
    const free = !button.hasAttribute("aria-disabled");
    // The second half of a double click deserves no refusal.
    if (detail > 1 && !free) return;
    chosen = mayMiss && free && cursor !== chosen ? cursor : null;
    paint();
    if (chosen === null) play(names[cursor]);
    else choose();
  });
  grid.addEventListener("keydown", (event) => {
    // An Enter that is still held after answering a question must not play a square.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const from = buttons.indexOf(event.target);
    const within = (index, count) => Math.max(0, Math.min(index, count - 1));
    const column = within(from % board.columns + across, board.columns);
    cursor = within(Math.floor(from / board.columns) + down, board.rows) * board.columns + column;
    paint();
    buttons[cursor].focus();
  });
}
