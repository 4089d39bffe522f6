// Widgets on top of plain inputs: rows, quick assignment and hull pips. Rules are checked on the server alone.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const edited = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Rows

function editRows(button) {
  const list = document.querySelector(".rows");
  const row = button.closest(".rows li");
  if (button.dataset.row === "remove") {
    row.remove();
  } else {
    const added = list.nextElementSibling.content.firstElementChild.cloneNode(true);
    if (row) duplicate(row, added);
    else list.append(added), added.querySelector("input").focus();
  }
  all(".rows li").forEach((each, number) => {
    for (const input of all("[name]", each)) input.name = input.name.replace(/\.\d+\./, `.${number}.`);
  });
  edited(list);
}

function duplicate(row, added) {
  const [from, to] = [all("[name]", row), all("[name]", added)];
  from.forEach((input, index) => Object.assign(to[index], { value: input.value, checked: input.checked }));
  const taken = new Set(all(".rows li").map((each) => each.querySelector("input").value));
  const stem = from[0].value.replace(/ \d+$/, "");
  let number = 2;
  while (taken.has(`${stem} ${number}`)) number += 1;
  if (stem) to[0].value = `${stem} ${number}`;
  row.after(added);
}

function showTotal() {
  const total = document.querySelector("[data-total]");
  if (!total) return;
  const { limit, unit } = total.dataset;
  const sum = all(`.rows [name$=".${total.dataset.total}"]`).reduce((sum, input) => sum + (Number(input.value.replace(/[,. ](?=\d{3}\b)/g, "")) || 0), 0);
  const shown = (number) => Math.abs(number).toLocaleString("en");
  total.textContent = `${shown(sum)} of ${shown(limit)} ${unit} · ${shown(limit - sum)} ${sum > limit ? "over" : "left"}`;
  total.classList.toggle("over", sum > limit);
}

// Quick assignment: moves units from their first choice to another, the last listed first.

function assign(button) {
  const { assign: choice, among, count } = button.dataset;
  const is = (unit, kind) => unit.dataset.is.split(" ").includes(kind);
  let units = all(".unit").filter((unit) => !among || among.split(" ").some((kind) => is(unit, kind)));
  if (count) {
    const free = units.filter((unit) => unit.querySelector("input").checked).reverse();
    free.sort((a, b) => is(b, "preferred") - is(a, "preferred"));
    units = free.length < count ? [] : free.slice(0, count);
  }
  for (const unit of units) {
    unit.querySelector(`[value="${choice}"]`).checked = true;
    const target = unit.querySelector("select");
    if (target && count) target.value = document.getElementById("assign-target").value;
  }
  const names = units.map((unit) => unit.querySelector("[id]").textContent).join(", ");
  const note = !among ? "" : names ? `Sent: ${names}.` : count ? "Too few of those are free." : "There are none.";
  document.getElementById("assign-note").textContent = note;
  edited(button);
}

// Hull pips

function addPips(input) {
  const left = Number(input.dataset.left);
  const prized = input.parentElement.querySelector("[type=checkbox]");
  const group = make("div", { className: "tap-pips", role: "group", ariaLabel: input.ariaLabel });
  const pips = Array.from({ length: left }, (_, index) =>
    make("button", { type: "button", textContent: index + 1, ariaLabel: `${index + 1} hull left` }));
  const sunk = make("button", { type: "button", className: "chip", textContent: "Sunk" });
  const remaining = () => (prized?.checked ? 0 : left - (Number(input.value) || 0));
  const draw = () => {
    pips.forEach((pip, index) => {
      pip.classList.toggle("hit", index >= remaining());
      pip.ariaPressed = index + 1 === remaining();
    });
    sunk.ariaPressed = remaining() <= 0 && !prized?.checked;
    group.classList.toggle("gone", remaining() <= 0);
  };
  const leave = (hull) => {
    input.value = left - hull;
    if (prized) prized.checked = false;
    draw();
    edited(input);
  };
  pips.forEach((pip, index) => pip.addEventListener("click", () => leave(index + 1)));
  sunk.addEventListener("click", () => leave(sunk.ariaPressed === "true" ? left : 0));
  prized?.addEventListener("change", draw);
  group.append(...pips);
  input.hidden = true;
  input.after(group, sunk);
  draw();
}

function showFielded() {
  for (const side of all("[data-side]")) {
    const ticked = all(".casualty:has(.pick :checked)", side);
    const points = ticked.reduce((sum, unit) => sum + Number(unit.dataset.points), 0);
    side.querySelector("[data-fielded]").textContent = points ? `· ${points.toLocaleString("en")} points` : "";
  }
}

function tickAll(button) {
  const boxes = all(".pick input", button.closest("[data-side]"));
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  button.textContent = tick ? "Untick all" : "Tick all";
  edited(button);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if ("row" in button.dataset) editRows(button);
  if ("assign" in button.dataset) assign(button);
  if ("tickAll" in button.dataset) tickAll(button);
  // With nothing pasted, this button would save the form.
  if ("paste" in button.dataset && !button.form.elements._paste.value.trim()) event.preventDefault();
});
// Enter in a cell would save a half-typed list.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".rows input")) event.preventDefault();
});
for (const event of ["input", "htmx:after:swap"]) document.addEventListener(event, () => (showTotal(), showFielded()));

all(".damage").forEach(addPips);
all(".quick, [data-tick-all]").forEach((element) => (element.hidden = false));
showTotal();
showFielded();
