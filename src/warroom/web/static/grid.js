// Grids: their geometry, sector numbers, and choosing a sector by tapping it. The server says which may be chosen.
"use strict";

const drawn = (tag, attributes, textContent = "") => {
  const element = Object.assign(document.createElementNS("http://www.w3.org/2000/svg", tag), { textContent });
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  return element;
};

// The same layout as kit/board.py.
class Grid {
  constructor(shape, columns, rows) {
    Object.assign(this, { isHex: shape === "hex", columns: Number(columns), rows: Number(rows) });
    const two = (number) => String(number + 1).padStart(2, "0");
    this.ids = Array.from({ length: columns * rows }, (_, index) => two(Math.floor(index / rows)) + two(index % rows));
  }
  static of = (board) => new Grid(...board.dataset.grid.split(" "));
  centre(id) {
    const [column, row] = [id.slice(0, 2) - 1, id.slice(2) - 1];
    return { x: 36 + column * (this.isHex ? 48 : 56), y: 32 + row * 56 + (this.isHex && column % 2 ? 28 : 0) };
  }
  cell(id) {
    const { x, y } = this.centre(id);
    return this.isHex ? `M${x - 32} ${y}l16-28h32l16 28-16 28h-32z` : `M${x - 28} ${y - 28}h56v56h-56z`;
  }
  near({ x, y }, reach) {
    const distance = (id) => Math.hypot(this.centre(id).x - x, this.centre(id).y - y);
    return this.ids.filter((id) => distance(id) <= reach).sort((a, b) => distance(a) - distance(b));
  }
  at = (point) => this.near(point, this.isHex ? 33 : 40)[0];
  numbers = () => this.ids.map((id) => drawn("text", { x: this.centre(id).x, y: this.centre(id).y - 16 }, id));
}

// Radio buttons with `data-light` are sectors that may be chosen, and its text is drawn on each.
function light(board) {
  const grid = Grid.of(board);
  const shapes = all("[data-here], [data-light]").flatMap((source) => {
    const id = source.dataset.here ?? source.value;
    if (!grid.ids.includes(id)) return [];
    const className = "here" in source.dataset ? "here" : `lit${source.checked ? " chosen" : ""}${"hostile" in source.dataset ? " hostile" : ""}`;
    const { x, y } = grid.centre(id);
    return [drawn("path", { d: grid.cell(id), class: className }), drawn("text", { x, y: y + 22 }, source.dataset.light)];
  });
  board.querySelector(".lights")?.replaceChildren(...shapes);
}

// A board that has a `data-opens` panel beside it loads a tapped sector's page into that.
document.addEventListener("board:tap", (event) => {
  const board = event.target;
  const id = board.dataset.grid && Grid.of(board).at(event.detail);
  const panel = document.querySelector("[data-opens]");
  if (!id) return;
  const choice = all("[data-light]").find((radio) => radio.value === id && !radio.checked);
  if (choice) (choice.checked = true), edited(choice);
  else if (panel && panel.querySelector("[data-here]")?.dataset.here === id) closePanel();
  else if (panel) htmx.ajax("GET", panel.dataset.opens + id, { target: panel, select: "#sector", swap: "innerHTML" });
  else board.dispatchEvent(new CustomEvent("grid:tap", { bubbles: true, detail: id }));
});

function closePanel() {
  document.querySelector("[data-opens]").replaceChildren();
  enhanceGrids();
}
document.addEventListener("click", (event) => event.target.matches("[data-closes]") && closePanel());
document.addEventListener("htmx:after:request", (event) => {
  const { sourceElement, response } = event.detail.ctx;
  if (sourceElement.matches("[data-opens] form") && response.status === 204) setTimeout(closePanel);
});

function enhanceGrids() {
  for (const board of all(".board[data-grid]")) {
    const numbers = board.querySelector(".numbers");
    if (numbers && numbers.drawnFor !== board.dataset.grid) numbers.replaceChildren(...Grid.of(board).numbers());
    if (numbers) numbers.drawnFor = board.dataset.grid;
    light(board);
  }
}
for (const event of ["input", "htmx:after:swap"]) document.addEventListener(event, enhanceGrids);
enhanceGrids();
