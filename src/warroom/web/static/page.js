// What every page does: refresh itself, send forms safely, and show local times.
"use strict";

const on = (event, handler) => document.addEventListener(event, handler);
const isPoll = (event) => event.detail.ctx?.sourceElement?.id === "page";

// A poll asks only whether anything has changed, and rests while nobody is looking.
on("htmx:config:request", (event) => {
  if (!isPoll(event)) return;
  if (document.hidden) return event.preventDefault();
  event.detail.ctx.request.headers["If-None-Match"] = `W/"${document.getElementById("page").dataset.version}"`;
});
on("htmx:before:response", (event) => {
  if (isPoll(event) && event.detail.ctx.response.status !== 200) event.preventDefault();
});
on("visibilitychange", () => document.hidden || htmx.trigger(document.body, "wake"));

// A form in use is left alone by refreshes. Once edited it is a new request, so it gets a new key.
const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");
on("input", (event) => {
  const form = event.target.closest("form");
  if (!form || form.method === "get") return;
  form.setAttribute("hx-morph-skip", "");
  form.querySelector(".reply")?.replaceChildren();
  if (form.elements._key) form.elements._key.value = newKey();
});
// So is the next tap on a form that stays on its page, even one that is queued behind the last.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (form.elements?._key && form.matches(".htmx-request[hx-sync*=queue]")) ctx.request.body.set("_key", newKey());
});
on("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status === 204 && ctx.sourceElement.elements?._key) ctx.sourceElement.elements._key.value = newKey();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

function sayNotSent(event) {
  const form = event.detail.ctx?.sourceElement;
  if (form?.method !== "post" || form.matches("[data-repeats]")) return;
  const sentence = "Warroom did not answer. Nothing here is lost, and it is safe to send again.";
  const notice = Object.assign(document.createElement("p"), { className: "refusal", textContent: sentence });
  form.querySelector(".reply").replaceChildren(notice);
}
on("htmx:error", sayNotSent);
// An error page from a proxy in front is not one of our sentences.
on("htmx:before:response", (event) => {
  const { status, headers } = event.detail.ctx.response;
  if (status < 500 || headers.has("Content-Security-Policy")) return;
  event.preventDefault();
  sayNotSent(event);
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

// A club's time zone is most likely its gamesmaster's.
const zone = document.querySelector("input[name=zone][value=UTC]");
if (zone && !zone.form.querySelector("[name^=days]:checked")) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// Rules open beside a half-filled form, not in its place.
on("click", (event) => {
  const link = event.target.closest("form[data-draft] a.rule");
  if (link) link.target = "_blank";
});

for (const chip of document.querySelectorAll(".chips [aria-current]")) {
  chip.parentElement.scrollLeft = chip.offsetLeft - chip.parentElement.offsetLeft - 80;
}
