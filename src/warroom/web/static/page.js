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
function renewKey(form) {
  const key = form.elements._key;
  if (key) key.value = crypto.getRandomValues(new Uint32Array(5)).join("-");
}
on("input", (event) => {
  const form = event.target.closest("form");
  if (!form) return;
  form.setAttribute("hx-morph-skip", "");
  form.querySelector(".reply")?.replaceChildren();
  renewKey(form);
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

on("htmx:error", (event) => {
  const form = event.detail.ctx?.sourceElement;
  if (form?.tagName !== "FORM") return;
  const sentence = "Warroom did not answer. Nothing here is lost, and it is safe to send again.";
  const notice = Object.assign(document.createElement("p"), { className: "refusal", textContent: sentence });
  form.querySelector(".reply").replaceChildren(notice);
});

on("click", (event) => {
  const { warning, copy } = event.target.closest("button")?.dataset ?? {};
  if (warning && !confirm(warning)) event.preventDefault();
  if (copy) {
    // The clipboard API needs HTTPS, which a club's Wi-Fi seldom has.
    document.getElementById(copy).select();
    if (document.execCommand("copy")) event.target.textContent = "Copied";
  }
});

function showLocalTimes() {
  const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of document.querySelectorAll("time")) time.textContent = new Date(time.dateTime).toLocaleString([], style);
}
on("htmx:after:swap", showLocalTimes);
showLocalTimes();

// Rules open beside a half-filled form, not in its place.
on("click", (event) => {
  const link = event.target.closest("#form a.rule");
  if (link) link.target = "_blank";
});

for (const chip of document.querySelectorAll(".chips [aria-current]")) {
  chip.parentElement.scrollLeft = chip.offsetLeft - chip.parentElement.offsetLeft - 80;
}
