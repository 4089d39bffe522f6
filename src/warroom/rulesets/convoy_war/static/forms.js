// The orders form and the report.
"use strict";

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
  if ("only" in button.dataset) {
    for (const unit of all(`.unit:has([value="${choice}"]:checked)`)) unit.querySelector("input").checked = true;
  }
  for (const unit of units) {
    unit.querySelector(`[value="${choice}"]`).checked = true;
    const target = unit.querySelector("select");
    if (target && count) target.value = document.getElementById("assign-target").value;
  }
  const names = units.map((unit) => unit.querySelector("[id]").textContent.trim()).join(", ");
  const note = !among ? "" : names ? `Sent: ${names}.` : count ? "Too few of those are free." : "There are none.";
  document.getElementById("assign-note").textContent = note;
  edited(button);
}

function showFielded() {
  for (const side of all("[data-side]")) {
    const ticked = all(".casualty:has(.pick :checked)", side);
    const points = ticked.reduce((sum, unit) => sum + Number(unit.dataset.points), 0);
    side.querySelector("[data-fielded]").textContent = points ? `· ${points.toLocaleString("en")} points` : "";
  }
}

document.addEventListener("click", ({ target }) => target.closest("[data-assign]") && assign(target.closest("[data-assign]")));
for (const event of ["input", "htmx:after:swap"]) document.addEventListener(event, showFielded);
showFielded();
