// The map editor's shell: undo, tools, the picture and files. The server says what is wrong with a map.
// `kind` is a grid's or a graph's own part: draw(map), show(map), isItsMap(map), and handlers by name.
"use strict";

const MOST_FILE_BYTES = 25e6;

function startEditor(kind) {
  const field = document.querySelector("textarea[name=map]");
  const [form, board] = [field.form, field.form.querySelector(".board")];
  const svg = board.querySelector("svg");
  const [past, future] = [[], []];
  const tool = () => form.elements._tool.value;
  const complaint = make("p", { className: "refusal", role: "alert" });
  const complain = (input, text) => ((complaint.textContent = text), (input.closest(".inline") ?? input.closest("label")).after(complaint), complaint.scrollIntoView({ block: "nearest" }));
  let [map, shown] = [null, null];

  function draw() {
    const { width, height, shapes } = kind.draw(map, tool());
    const { picture, ...place } = map.backdrop ?? {};
    const isResized = svg.getAttribute("viewBox") !== `0 0 ${width} ${height}`;
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.replaceChildren(...(picture ? [drawn("image", { href: `pictures/${picture}`, preserveAspectRatio: "none", ...place })] : []), ...shapes);
    board.classList.toggle("over-picture", Boolean(picture));
    if (isResized) openView(board);
  }

  function refresh() {
    if (field.value !== shown) (map = JSON.parse(field.value)), (shown = field.value);
    draw();
    for (const panel of all("[data-for]", form)) panel.hidden = !panel.dataset.for.split(" ").includes(tool());
    for (const part of all("[data-with-picture]", form)) part.hidden = !map.backdrop;
    const values = kind.show(map);
    for (const input of all("[data-edit], [data-backdrop]", form).filter((each) => each !== document.activeElement)) {
      const value = values[input.dataset.edit] ?? map.backdrop?.[input.dataset.backdrop] ?? "";
      input[input.type === "checkbox" ? "checked" : "value"] = value;
    }
    form.querySelector("[data-do=undo]").disabled = !past.length;
    form.querySelector("[data-do=redo]").disabled = !future.length;
    board.classList.toggle("drags", Boolean(dragHandler()));
  }

  // Each finished gesture or entry is one step to undo.
  function commit() {
    const text = JSON.stringify(map);
    complaint.remove();
    if (text !== JSON.stringify(JSON.parse(field.value))) past.push(field.value), (future.length = 0), (field.value = shown = text);
    edited(field);
  }
  const travel = (from, to) => from.length && (to.push(field.value), (field.value = from.pop()), edited(field));

  const dragHandler = () => (tool() === "picture" ? map.backdrop && dragPicture : kind.drags[tool()]);
  const dragPicture = (map, start) => {
    const { x, y } = map.backdrop;
    return (point) => Object.assign(map.backdrop, { x: Math.round(x + point.x - start.x), y: Math.round(y + point.y - start.y) });
  };
  let drag = null;
  const pointOn = (event) => onBoard(board, event.clientX, event.clientY);
  viewOf(board).addEventListener("pointerdown", (event) => {
    // A second finger means a pinch, so what the first one did is taken back.
    if (!event.isPrimary) return (drag = null), (shown = null), refresh();
    drag = dragHandler()?.(map, pointOn(event));
    if ((board.isHeld = Boolean(drag))) viewOf(board).setPointerCapture(event.pointerId), drag(pointOn(event)), draw();
  });
  viewOf(board).addEventListener("pointermove", (event) => drag && (drag(pointOn(event)), draw()));
  // Otherwise a quick stroke counts as a flick, and the next tap only stops that.
  viewOf(board).addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });
  for (const name of ["pointerup", "pointercancel"]) viewOf(board).addEventListener(name, () => drag && ((drag = null), commit()));
  board.addEventListener("board:tap", ({ detail }) => kind.taps[tool()] && (kind.taps[tool()](map, detail), commit()));

  async function upload(picture, address = "pictures") {
    const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value, "Content-Type": "application/octet-stream", "HX-Request": "true" };
    if (picture.size > MOST_FILE_BYTES) throw Error("That file is far too large.");
    const answer = await fetch(address, { method: "POST", body: picture, headers });
    if (answer.ok) return answer.json();
    throw Error(new DOMParser().parseFromString(await answer.text(), "text/html").body.textContent);
  }

  const readers = {
    async picture(file) {
      const { picture, width, height } = await upload(file);
      const across = sizeOf(board).width;
      map.backdrop = { picture, x: 0, y: 0, width: across, height: Math.ceil((across * height) / width) };
    },
    async map(file) {
      const saved = file.size < MOST_FILE_BYTES && (await new Response(file).json().catch(() => null));
      if (!saved?.warroom_map && kind.fromOtherProgram) return void (map = kind.fromOtherProgram(await upload(file, "read-map")));
      if (saved?.warroom_map !== 1) throw Error("That is not a map file saved by Warroom.");
      if (!kind.isItsMap(saved.map ?? {})) throw Error("That map is of another kind than this campaign plays on.");
      // The server judges it before anything is drawn from it.
      const body = new URLSearchParams({ ...Object.fromEntries(["csrfmiddlewaretoken", "_task", "_type"].map((name) => [name, form.elements[name].value])), map: JSON.stringify(saved.map) });
      const verdict = new DOMParser().parseFromString(await (await fetch("do?preview", { method: "POST", body })).text(), "text/html");
      if (verdict.querySelector(".not-yet:not(:has(.rule))")) throw Error(verdict.querySelector(".not-yet").textContent);
      if (saved.picture && saved.map.backdrop) {
        saved.map.backdrop.picture = (await upload(new Blob([Uint8Array.from(atob(saved.picture), (c) => c.charCodeAt(0))]))).picture;
      }
      map = saved.map;
    },
  };

  const commands = {
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    dropPicture: () => ((map.backdrop = null), commit()),
    async download() {
      const bytes = map.backdrop && new Uint8Array(await (await fetch(`pictures/${map.backdrop.picture}`)).arrayBuffer());
      const picture = bytes ? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) : undefined;
      const file = new Blob([JSON.stringify({ warroom_map: 1, map, picture })], { type: "application/json" });
      make("a", { href: URL.createObjectURL(file), download: `${document.title.split(" · ").slice(1).join(" ")} map.json` }).click();
    },
  };

  form.addEventListener("click", (event) => {
    const command = event.target.closest("[data-do]")?.dataset.do;
    if (commands[command]) commands[command]();
    else if (command) kind.commands[command](map), commit();
  });
  form.addEventListener("change", async ({ target }) => {
    const { edit, backdrop, file } = target.dataset;
    try {
      if (edit) kind.edit(map, edit, target.type === "checkbox" ? target.checked : target.value.trim());
      if (backdrop === "width" && target.value > 0 && map.backdrop.width > 0) map.backdrop.height = Math.ceil((map.backdrop.height * target.value) / map.backdrop.width);
      if (backdrop) map.backdrop[backdrop] = Math.round(Number(target.value));
      if (file && target.files[0]) await readers[file](target.files[0]);
      if (edit || backdrop || file) commit();
    } catch (error) {
      complain(target, error.message);
    }
    if (file) target.value = "";
  });
  form.addEventListener("keydown", (event) => {
    // Enter in a field would save a half-drawn map.
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault(), event.target.dispatchEvent(new Event("change", { bubbles: true }));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || event.target.matches("[data-edit]")) return;
    commands[event.shiftKey ? "redo" : "undo"]();
  });
  form.addEventListener("input", (event) => event.target.matches("[data-edit], [data-backdrop], [data-file]") || refresh());
  // On a phone the verdict is out of sight, so whatever follows its first sentence, or is a refusal, goes on the map too.
  document.addEventListener("htmx:after:swap", () => {
    const text = (selector) => form.querySelector(`.preview ${selector}`)?.textContent ?? "";
    board.querySelector(".board-note").textContent = text(".not-yet") || text(".outcome").split(". ").slice(1).join(". ");
  });
  refresh();
}

// A whole number typed into one of the editor's fields, or null if the field is empty.
function wholeNumber(text, label, least, most) {
  const number = Number(text.replace(/[,. ](?=\d{3}\b)/g, ""));
  if (text && !(Number.isInteger(number) && number >= least && number <= most)) throw Error(`${label} must be a whole number from ${least} to ${most.toLocaleString("en")}.`);
  return text ? number : null;
}
