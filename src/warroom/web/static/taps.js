// A form of buttons that each set one thing, such as a battle sheet. A tap is kept until the server has it, so a
// dropped connection, a locked phone or a reload loses none. A button's value starts with the thing that it sets.
"use strict";

const tapsKey = (form) => `${location.pathname} ${document.body.dataset.seat} ${form.elements._task.value}`;
const unsentTaps = (form) => JSON.parse(sessionStorage.getItem(tapsKey(form))) ?? {};
const thingOf = (value) => value.split(" ")[0];
let tapsInFlight = 0;

function showUnsent(form) {
  const unsent = Object.values(unsentTaps(form)).map((tap) => tap.value);
  for (const button of all("button", form)) button.classList.toggle("unsent", unsent.includes(button.value));
  const isShown = form.querySelector(".unsent");
  const sentence = "No connection. The outlined taps are kept here, and will be sent when it is back.";
  form.querySelector(".reply .not-yet")?.remove();
  if (isShown) form.querySelector(".reply").append(make("p", { className: "not-yet", textContent: sentence }));
}

document.addEventListener("htmx:config:request", (event) => {
  const { sourceElement: form, request } = event.detail.ctx;
  if (!form.matches("[data-repeats]")) return;
  const { name, value } = request.submitter;
  request.body.set("_key", newKey());
  sessionStorage.setItem(tapsKey(form), JSON.stringify({ ...unsentTaps(form), [thingOf(value)]: { name, value } }));
  tapsInFlight += 1;
});

document.addEventListener("htmx:finally:request", (event) => {
  const { sourceElement: form, request, response } = event.detail.ctx;
  if (!form.matches("[data-repeats]")) return;
  tapsInFlight -= 1;
  const unsent = unsentTaps(form);
  const { value } = request.submitter;
  if (response?.status < 500 && unsent[thingOf(value)]?.value === value) delete unsent[thingOf(value)];
  sessionStorage.setItem(tapsKey(form), JSON.stringify(unsent));
  if (!tapsInFlight) all("[data-repeats]").forEach(showUnsent);
});

setInterval(() => {
  const form = document.querySelector("[data-repeats]");
  if (!form || tapsInFlight) return;
  for (const tap of Object.values(unsentTaps(form))) {
    const button = form.appendChild(make("button", { ...tap, hidden: true }));
    form.requestSubmit(button);
    button.remove();
  }
}, 2000);
