// Small things that every page does: hidden inputs, warnings, copying, local times and presets.
"use strict";

const on = (event, handler) => document.addEventListener(event, handler);

// A style sheet hides an input that no longer applies, such as the damage of a ship that was not fielded, so it is not
// sent. The `hidden` attribute only puts an input out of sight, as a search or a widget does, and it still counts.
function isRuledOut(input, form) {
  if (input.type === "hidden" || input.offsetParent) return false;
  for (let element = input; element !== form; element = element.parentElement) {
    if (!element.hidden && getComputedStyle(element).display === "none") return true;
  }
  return false;
}
on("formdata", ({ target: form, formData }) => {
  for (const input of form.querySelectorAll("[name]:is(input, select, textarea):not([type=radio]:not(:checked))")) {
    if (isRuledOut(input, form)) formData.delete(input.name);
  }
});

on("click", (event) => {
  const { warning, copy } = event.target.closest("button")?.dataset ?? {};
  if (warning && !confirm(warning)) event.preventDefault();
  if (copy) {
    // The clipboard API needs HTTPS, which a club's Wi-Fi seldom has.
    const text = document.getElementById(copy);
    for (const other of text.parentElement.querySelectorAll("textarea")) other.hidden = other !== text;
    text.select();
    const label = (event.target.dataset.label ??= event.target.textContent);
    if (document.execCommand("copy")) event.target.textContent = "Copied";
    setTimeout(() => (event.target.textContent = label), 1500);
  }
});

function showLocalTimes() {
  const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of document.querySelectorAll("time")) time.textContent = new Date(time.dateTime).toLocaleString([], style);
}
on("htmx:after:swap", showLocalTimes);
showLocalTimes();

// A preset fills in some of its form's inputs.
on("click", ({ target }) => {
  if (!target.dataset.fills) return;
  for (const [name, value] of Object.entries(JSON.parse(target.dataset.fills))) target.form.elements[name].value = value;
  target.dispatchEvent(new Event("input", { bubbles: true }));
});
on("input", ({ target }) => {
  for (const preset of target.closest("form")?.querySelectorAll("[data-fills]") ?? []) {
    const fills = Object.entries(JSON.parse(preset.dataset.fills));
    preset.setAttribute("aria-pressed", fills.every(([name, value]) => preset.form.elements[name].value === String(value)));
  }
  if (!target.matches("[name=name], [name=play_as], [name=reason]")) document.querySelector("#lab:not(:empty)")?.classList.add("stale");
});
on("click", ({ target }) => target.matches("[hx-target='#lab']") && document.getElementById("lab").classList.remove("stale"));

// A club's time zone is most likely its gamesmaster's. A new schedule starts with it, and any other is offered it.
function offerOwnZone(input) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isNew = input.value === "UTC" && !input.form.querySelector("[name^=days]:checked, [data-is-set]");
  if (isNew) input.value = own;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: `Use this device's: ${own}` });
  const showIfDifferent = () => (button.hidden = input.value === own);
  button.addEventListener("click", () => {
    input.value = own;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  input.form.addEventListener("input", showIfDifferent);
  input.closest("label").after(button);
  showIfDifferent();
}
document.querySelectorAll("form:has([value=set_schedule]) [name=zone], .meetings [name$=zone]").forEach(offerOwnZone);

// Rules open beside a half-filled form, not in its place.
on("click", (event) => {
  const link = event.target.closest("form[data-draft] a.rule");
  if (link) link.target = "_blank";
});

// In a row of links that scrolls, the current one starts in sight.
for (const chip of document.querySelectorAll(":is(.chips, .tabs) [aria-current]")) {
  chip.parentElement.scrollLeft = chip.offsetLeft - chip.parentElement.offsetLeft - 80;
}
