// Working a form's menus by tapping the map: a fleet and then where it goes, or one system. The menus say what is allowed.
"use strict";

{
  const board = document.querySelector(".board");
  const fleets = () => all("select[data-fleet]");
  const endOf = (option) => option.value.split(" ").at(-1);
  // The fleets that the next tap moves.
  let chosen = [];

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
    const menu = picker ?? chosen[0];
    const lit = menu ? [...menu.options].map(endOf) : fleets().map((fleet) => fleet.dataset.at);
    for (const [id, place] of places) {
      place.classList.toggle("lit", lit.includes(id));
      place.classList.toggle("end", id === (picker?.value ?? chosen[0]?.dataset.at));
    }
    const routes = fleets().map((fleet) => [...new Set([fleet.dataset.at, ...fleet.value.split(" ").filter((id) => places.has(id))])]);
    board.querySelector(".planned").replaceChildren(...routes.flatMap((route) => route.slice(1).map((to, index) => arrow(route[index], to))));
    for (const fleet of fleets()) fleet.closest("li").classList.toggle("chosen", chosen.includes(fleet));
  }

  function say(text) {
    board.querySelector(".board-note").textContent = text;
    board.querySelector(".board-note").classList.remove("above");
  }

  document.addEventListener("board:place", (event) => {
    const id = event.detail;
    const picker = document.querySelector("[data-pick]");
    const here = fleets().filter((fleet) => fleet.dataset.at === id);
    const optionIn = (menu) => [...menu.options].find((each) => endOf(each) === id);
    const going = (picker ? [picker] : chosen).filter((menu) => menu.dataset.at !== id && optionIn(menu));
    const names = (menus) => menus.map((menu) => menu.dataset.fleet).join(" and ");
    if (going.length) {
      chosen = [];
      for (const menu of going) (menu.value = optionIn(menu).value), edited(menu);
      if (picker) return;
      say(`${names(going)}: ${optionIn(going[0]).textContent}.`);
    } else if (here.length) {
      // Each tap takes the next fleet there, beginning with one that has no move yet, and then all of them.
      const turns = [...here.map((fleet) => [fleet]), ...(here.length > 1 ? [here] : [])];
      const now = turns.findIndex((each) => names(each) === names(chosen));
      chosen = now < 0 ? [here.find((fleet) => !fleet.value || fleet.value === id) ?? here[0]] : turns[(now + 1) % turns.length];
      say(`Tap where ${names(chosen)} ${chosen.length > 1 ? "go" : "goes"}${here.length > 1 ? ", or here again for another, or for all" : ""}.`);
    } else if (chosen.length) {
      say(`${names(chosen)} cannot reach that. Tap a lit system.`);
    } else {
      return;
    }
    event.preventDefault();
    draw();
  });
  for (const name of ["input", "htmx:after:swap"]) document.addEventListener(name, draw);
  if (fleets().length) say("Tap a fleet of yours, and then where it goes.");
  draw();
}
