// The map editor's shell: undo, tools, the picture and files. The server says what is wrong with a map.
// `kind` is a grid's or a graph's own part: draw(map), show(map), isItsMap(map), and handlers by name.
"use strict";

const MOST_FILE_BYTES = 40e6;

function startEditor(kind) {
  const field = document.querySelector("textarea[name=map]");
  const [form, board] = [field.form, field.form.querySelector(".board")];
  const svg = board.querySelector("svg");
  const [past, future] = [[], []];
  const tool = () => form.elements._tool.value;
  const complaint = make("p", { className: "refusal", role: "alert" });
  let [map, shown] = [null, null];

  const placeBelow = (control, element) => (control.closest(".inline") ?? control.closest("label") ?? control).after(element);

  function complain(control, text) {
    complaint.textContent = text;
    placeBelow(control, complaint);
    complaint.scrollIntoView({ block: "nearest" });
  }

  // What is typed belongs to the place that was chosen at the time, so it is entered before anything else happens.
  // A browser would do so only after a tap has chosen another place, and Safari not at all. Says whether it was accepted.
  function finishTyping() {
    const input = document.activeElement;
    if (!input.matches("[data-edit], [data-backdrop]")) return true;
    complaint.remove();
    input.blur();
    return !complaint.isConnected;
  }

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
  let isTapIgnored = false;
  const pointOn = (event) => onBoard(board, event.clientX, event.clientY);
  viewOf(board).addEventListener("pointerdown", (event) => {
    // A second finger means a pinch, so what the first one did is taken back.
    if (!event.isPrimary) return (drag = null), (shown = null), refresh();
    const point = pointOn(event);
    isTapIgnored = !finishTyping();
    drag = isTapIgnored ? null : dragHandler()?.(map, point);
    board.isHeld = Boolean(drag);
    if (!drag) return;
    viewOf(board).setPointerCapture(event.pointerId);
    drag(point);
    draw();
  });
  viewOf(board).addEventListener("pointermove", (event) => drag && (drag(pointOn(event)), draw()));
  // Otherwise a quick stroke counts as a flick, and the next tap only stops that.
  viewOf(board).addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });
  for (const name of ["pointerup", "pointercancel"]) viewOf(board).addEventListener(name, () => drag && ((drag = null), commit()));
  board.addEventListener("board:tap", ({ detail }) => {
    if (isTapIgnored || !kind.taps[tool()]) return;
    kind.taps[tool()](map, detail);
    commit();
  });

  // Gives the server's answer, or throws its refusal. Progress is shown below `control`.
  async function send(address, body, control) {
    const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value, "HX-Request": "true" };
    if (body instanceof Blob) headers["Content-Type"] = "application/octet-stream";
    if (body.size > MOST_FILE_BYTES) throw Error("That file is far too large.");
    const note = progressNote();
    placeBelow(control, note.element);
    const answer = await sendWithProgress(address, { method: "POST", headers, body }, note.update).catch(() => null);
    note.element.remove();
    if (!answer?.ok) throw Error((answer && sentenceIn(await answer.text())) ?? NOT_ANSWERED);
    return answer;
  }
  const upload = async (address, file, control) => (await send(address, file, control)).json();

  // The server judges a map before anything is drawn from it. A fault that cites a rule can be mended in the editor.
  async function checkDrawable(candidate, control) {
    const body = new URLSearchParams({ _task: form.elements._task.value, _type: form.elements._type.value, map: JSON.stringify(candidate) });
    const answer = await send("do?preview", body, control);
    const fault = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector(".not-yet:not(:has(.rule))");
    if (fault) throw Error(fault.textContent.trim());
  }

  // Each may give a remark, to be shown once the map has changed.
  const readers = {
    async picture(file, control) {
      const { picture, width, height } = await upload("pictures", file, control);
      const across = sizeOf(board).width;
      map.backdrop = { picture, x: 0, y: 0, width: across, height: Math.ceil((across * height) / width) };
    },
    async map(file, control) {
      const saved = file.size < MOST_FILE_BYTES && (await new Response(file).json().catch(() => null));
      if (!saved?.warroom_map && kind.fromOtherProgram) return void (map = kind.fromOtherProgram(await upload("read-map", file, control)));
      if (saved?.warroom_map !== 1) throw Error("That is not a map file saved by Warroom.");
      if (!kind.isItsMap(saved.map ?? {})) throw Error("That map is of another kind than this campaign plays on.");
      await checkDrawable(saved.map, control);
      let remark = "";
      if (saved.map.backdrop) {
        try {
          const bytes = Uint8Array.from(atob(saved.picture ?? ""), (character) => character.charCodeAt(0));
          saved.map.backdrop.picture = (await upload("pictures", new Blob([bytes]), control)).picture;
        } catch (error) {
          saved.map.backdrop = null;
          remark = `The map is open, but without its picture. ${error instanceof DOMException ? "The file's copy is damaged." : error.message}`;
        }
      }
      map = saved.map;
      return remark;
    },
  };

  async function pictureAsText() {
    const answer = await fetch(`pictures/${map.backdrop.picture}`);
    if (!answer.ok) throw Error(answer.statusText);
    const bytes = new Uint8Array(await answer.arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  const commands = {
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    dropPicture: () => ((map.backdrop = null), commit()),
    async download(button) {
      const picture = map.backdrop ? await pictureAsText().catch(() => null) : undefined;
      if (picture === null) return complain(button, "The map's picture could not be fetched, so nothing was saved. Try again, or remove the picture.");
      complaint.remove();
      const file = new Blob([JSON.stringify({ warroom_map: 1, map, picture })], { type: "application/json" });
      make("a", { href: URL.createObjectURL(file), download: button.dataset.fileName }).click();
    },
  };

  function placePicture(input) {
    const [name, text] = [input.dataset.backdrop, input.value.trim()];
    const label = input.closest("label").textContent.trim();
    const isLength = name === "width" || name === "height";
    const number = isLength ? wholeNumber(text, label, 1, 40_000) : wholeNumber(text, label, -20_000, 20_000);
    if (number === null) return;
    if (name === "width") map.backdrop.height = Math.ceil((map.backdrop.height * number) / map.backdrop.width);
    map.backdrop[name] = number;
  }

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (!finishTyping()) return event.preventDefault();
    const command = button.dataset.do;
    if (commands[command]) commands[command](button);
    else if (command) kind.commands[command](map), commit();
  });
  form.addEventListener("change", async ({ target }) => {
    const { edit, backdrop, file } = target.dataset;
    if (!edit && !backdrop && !file) return;
    try {
      if (edit) kind.edit(map, edit, target.type === "checkbox" ? target.checked : target.value.trim());
      if (backdrop) placePicture(target);
      const remark = file && target.files[0] ? await readers[file](target.files[0], target) : "";
      commit();
      if (remark) complain(target, remark);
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
  // On a phone the verdict is out of sight, so a refusal or a warning goes on the map too.
  document.addEventListener("htmx:after:swap", () => {
    const refusal = form.querySelector(".preview .not-yet")?.textContent.trim();
    const warning = form.querySelector(".preview .outcome")?.dataset.mapNote;
    board.querySelector(".board-note").textContent = refusal || warning || "";
  });
  refresh();
}

// A whole number typed into one of the editor's fields, or null if the field is empty.
function wholeNumber(text, label, least, most) {
  const number = Number(text.replace(/[,. ](?=\d{3}\b)/g, "").replace(/^[−–]/, "-"));
  if (text && !(Number.isInteger(number) && number >= least && number <= most)) throw Error(`${label} must be a whole number from ${least.toLocaleString("en")} to ${most.toLocaleString("en")}.`);
  return text ? number : null;
}
