// Keeps a half-filled form through a reload or a look at another page, until it is sent or the tab is closed.
"use strict";

const draftKey = (form) => `${location.pathname.split("/")[2]} ${document.body.dataset.seat} ${form.id}`;
const filledInputs = (form) => all("[name]:not([type=hidden], [type=file], button)", form);
const isTicked = (input) => input.type === "checkbox" || input.type === "radio";

function saveDraft(form) {
  const entries = filledInputs(form).filter((input) => !isTicked(input) || input.checked);
  const draft = { rows: all(".rows li", form).length, entries: entries.map((input) => [input.name, input.value]) };
  sessionStorage.setItem(draftKey(form), JSON.stringify(draft));
}

function restoreDraft(form) {
  const draft = JSON.parse(sessionStorage.getItem(draftKey(form)));
  if (!draft) return;
  const list = form.querySelector(".rows");
  if (list) {
    list.replaceChildren(...Array.from({ length: draft.rows }, () => blankRow(list)));
    numberRows(list);
  }
  const values = new Map(draft.entries);
  for (const input of filledInputs(form)) {
    if (isTicked(input)) input.checked = values.get(input.name) === input.value;
    else if (values.has(input.name)) input.value = values.get(input.name);
  }
  const discard = make("button", { type: "button", className: "small", textContent: "Start over" });
  discard.addEventListener("click", () => (sessionStorage.removeItem(draftKey(form)), location.reload()));
  const note = make("div", { className: "card note inline" });
  note.append(make("span", { textContent: "This is as you left it, and has not been sent." }), discard);
  form.prepend(note);
  edited(form);
}

document.addEventListener("input", (event) => {
  const form = event.target.closest("form[data-draft]");
  if (form) saveDraft(form);
});
document.addEventListener("htmx:after:request", (event) => {
  const { sourceElement: form, response } = event.detail.ctx;
  if (form.matches("form[data-draft]") && response.status === 204) sessionStorage.removeItem(draftKey(form));
});
// Pasted rows come back from the server as a new form, with a note.
document.addEventListener("htmx:after:swap", () => all("form[data-draft]:has(> .note[role=status])").forEach(saveDraft));

all("form[data-draft]").forEach(restoreDraft);
