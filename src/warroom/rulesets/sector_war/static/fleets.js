// Working a form's menus by tapping the map: a fleet and then where it goes, or one system. The menus say what is allowed.
"use strict";

{
  const board = document.querySelector(".board");
  const fleets = () => all("select[data-fleet]");
  const endOf = (option) => option.value.split(" ").at(-1);
  let chosen = null;

  function arrow(from, to) {
    const [a, b] = [from, to].map((id) => pointOf(placesOf(board).get(id)));
    const tip = Math.hypot(b.x - a.x, b.y - a.y) - 29;
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", `M25 0H${tip}m-9-7 9 7-9 7`);
    path.setAttribute("transform", `translate(${a.x} ${a.y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`);
    return path;
  }

  function draw() {
    const places = placesOf(board);
    const picker = document.querySelector("[data-pick]");
    const menu = picker ?? chosen;
    const lit = menu ? [...menu.options].map(endOf) : fleets().map((fleet) => fleet.dataset.at);
    for (const [id, place] of places) {
      place.classList.toggle("lit", lit.includes(id));
      place.classList.toggle("end", id === (picker?.value ?? chosen?.dataset.at));
    }
    const routes = fleets().map((fleet) => [...new Set([fleet.dataset.at, ...fleet.value.split(" ").filter((id) => places.has(id))])]);
    board.querySelector(".planned").replaceChildren(...routes.flatMap((route) => route.slice(1).map((to, index) => arrow(route[index], to))));
    for (const fleet of fleets()) fleet.closest("li").classList.toggle("chosen", fleet === chosen);
  }

  function say(text) {
    board.querySelector(".board-note").textContent = text;
    board.querySelector(".board-note").classList.remove("above");
  }

  document.addEventListener("board:place", (event) => {
    const id = event.detail;
    const menu = document.querySelector("[data-pick]") ?? chosen;
    const here = fleets().filter((fleet) => fleet.dataset.at === id);
    const option = id !== chosen?.dataset.at && [...(menu?.options ?? [])].find((each) => endOf(each) === id);
    if (option) {
      (menu.value = option.value), (chosen = null), edited(menu);
      if (!menu.dataset.fleet) return;
      say(`${menu.dataset.fleet}: ${option.textContent}.`);
    } else if (here.length) {
      // Each tap takes the next fleet there, beginning with one that has no move yet.
      const idle = here.find((fleet) => !fleet.value || fleet.value === id);
      chosen = here.includes(chosen) ? here[(here.indexOf(chosen) + 1) % here.length] : (idle ?? here[0]);
      say(`Tap where ${chosen.dataset.fleet} goes${here.length > 1 ? ", or here again for the next fleet" : ""}.`);
    } else {
      return (chosen = null), draw();
    }
    event.preventDefault();
    draw();
  });
  for (const name of ["input", "htmx:after:swap"]) document.addEventListener(name, draw);
  if (fleets().length) say("Tap a fleet of yours, and then where it goes.");
  draw();
}
