// A form of buttons that each set one thing, such as a battle sheet that several phones share.
//
// A button's value is the thing, a space, and its new setting. The input "over.THING" holds the setting that the page
// shows, and goes with the tap, so that the server can refuse to overwrite a newer one. A tap is kept in the browser
// until the server has taken it, or its maker has read why not.
"use strict";

{
  const RETRY_MILLISECONDS = 2000;
  const SLOW_MILLISECONDS = 3000;
  const GIVE_UP_MILLISECONDS = 10_000;
  const KEPT = "Warroom is not answering. The outlined taps are kept here, and will be sent when it does.";

  const storageKey = `taps ${new URL(".", location).pathname} ${document.body.dataset.seat}`;
  const notes = Object.assign(document.createElement("div"), { id: "tap-notes", role: "status" });
  // The things whose taps are on their way. Each has one at a time, so that they arrive in order.
  const onTheirWay = new Set();

  // The last tap on each thing. Its `state` is "unsent", "saved" or "refused".
  const keptTaps = () => JSON.parse(localStorage.getItem(storageKey)) ?? {};

  function store(taps) {
    if (Object.keys(taps).length) localStorage.setItem(storageKey, JSON.stringify(taps));
    else localStorage.removeItem(storageKey);
    show();
  }

  function forget(isDone) {
    store(Object.fromEntries(Object.entries(keptTaps()).filter(([, tap]) => !isDone(tap))));
  }

  function keep(form, button) {
    const [thing, ...words] = button.value.split(" ");
    const shown = form.elements[`over.${thing}`];
    const id = `${form.elements._task.value} ${thing}`;
    const taps = keptTaps();

    // The page may not show this phone's own last tap yet, and the server may or may not have it.
    const over = new Set([shown.value]);
    const last = taps[id];
    if (last && last.state !== "refused") over.add(last.setting);
    if (last?.state === "unsent") for (const setting of last.over) over.add(setting);

    const key = newKey();
    const plumbing = [...new FormData(form)].filter(([name]) => !name.startsWith("over."));
    taps[id] = {
      id,
      key,
      state: "unsent",
      madeAt: Date.now(),
      address: form.action,
      task: form.elements._task.value,
      value: button.value,
      setting: words.join(" "),
      over: [...over],
      inWords: `${shown.dataset.name}: ${button.textContent.trim()} ${button.parentElement.dataset.unit ?? ""}`.trim(),
      inputs: { ...Object.fromEntries(plumbing), _key: key, [button.name]: button.value, [shown.name]: [...over].join(",") },
    };
    store(taps);
  }

  // What became of a tap, or null if there is no telling.
  async function post(tap) {
    try {
      const response = await fetch(tap.address, {
        method: "POST",
        headers: { "HX-Request": "true" },
        body: new URLSearchParams(tap.inputs),
        signal: AbortSignal.timeout(GIVE_UP_MILLISECONDS),
      });
      if (response.status === 204) return { state: "saved" };
      const isBusy = response.status === 429 || response.status >= 500;
      const why = sentenceIn(await response.text());
      return why && !isBusy ? { state: "refused", why } : null;
    } catch {
      return null;
    }
  }

  async function send(tap) {
    onTheirWay.add(tap.id);
    const answer = await post(tap);
    onTheirWay.delete(tap.id);

    const taps = keptTaps();
    if (taps[tap.id]?.key === tap.key) Object.assign(taps[tap.id], answer ?? { hasFailed: true });
    store(taps);
    if (!answer) return;
    htmx.trigger(document.body, "wake");
    if (taps[tap.id]?.state === "unsent") send(taps[tap.id]);
  }

  function sendAll() {
    for (const tap of Object.values(keptTaps())) {
      if (tap.state === "unsent" && !onTheirWay.has(tap.id)) send(tap);
    }
    show();
  }

  function paragraph(className, textContent) {
    return Object.assign(document.createElement("p"), { className, textContent });
  }

  function show() {
    const taps = Object.values(keptTaps());
    const outlined = taps.filter((tap) => tap.state !== "refused");
    for (const button of document.querySelectorAll("form[data-taps] button")) {
      const task = button.form.elements._task.value;
      button.classList.toggle("unsent", outlined.some((tap) => tap.task === task && tap.value === button.value));
    }

    const refused = taps.filter((tap) => tap.state === "refused");
    const lines = refused.map((tap) => paragraph("refusal", `Your tap “${tap.inWords}” was not saved. ${tap.why}`));
    if (refused.length) lines.push(Object.assign(document.createElement("button"), { textContent: "OK" }));
    const isLate = (tap) => tap.hasFailed || Date.now() - tap.madeAt > SLOW_MILLISECONDS;
    if (taps.some((tap) => tap.state === "unsent" && isLate(tap))) lines.push(paragraph("not-yet", KEPT));
    // A screen reader would read the same words again.
    if (notes.textContent !== lines.map((line) => line.textContent).join("")) notes.replaceChildren(...lines);
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("form[data-taps]")) return;
    event.preventDefault();
    keep(event.target, event.submitter);
    sendAll();
  });

  notes.addEventListener("click", ({ target }) => {
    if (target.matches("button")) forget((tap) => tap.state === "refused");
  });

  // A saved tap stays outlined until the page shows it, which takes a refresh that left after it was saved.
  document.addEventListener("htmx:config:request", (event) => {
    if (!isPoll(event)) return;
    const saved = Object.values(keptTaps()).filter((tap) => tap.state === "saved");
    event.detail.ctx.savedTaps = saved.map((tap) => tap.key);
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.savedTaps && ctx.response?.status < 400) forget((tap) => ctx.savedTaps.includes(tap.key));
  });

  document.body.append(notes);
  addEventListener("online", sendAll);
  setInterval(sendAll, RETRY_MILLISECONDS);
  sendAll();
}
