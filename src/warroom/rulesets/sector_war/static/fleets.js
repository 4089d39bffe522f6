// Working a form's menus by tapping the map: a fleet and then where it goes, or one system. The menus say what is allowed.
"use strict";

{
  const MARGIN = 220;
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

  const names = (menus) => menus.map((menu) => menu.dataset.fleet).join(" and ");

  // Brings those systems into view, with room for their names and counters.
  function frame(ids) {
    const points = ids.map((id) => placesOf(board).get(id)).filter(Boolean).map(pointOf);
    if (!points.length || wholeScale(board) >= READABLE_CAPTIONS || board.closest("#past")) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const span = (values) => Math.max(...values) - Math.min(...values) + MARGIN;
    const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
    const { clientWidth, clientHeight } = viewOf(board);
    show(board, Math.min(READABLE, clientWidth / span(xs), clientHeight / span(ys)), { x: middle(xs), y: middle(ys) });
  }

  const frameReach = (menu) => frame([menu.dataset.at, ...[...menu.options].map(endOf)]);

  function choose(menu) {
    chosen = [menu];
    say(`Tap where ${names(chosen)} goes.`);
    draw();
  }

  document.addEventListener("click", ({ target }) => {
    const menu = target.closest(".find-fleet")?.nextElementSibling;
    if (!menu) return;
    choose(menu);
    frameReach(menu);
    board.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("board:place", (event) => {
    const id = event.detail;
    const picker = document.querySelector("[data-pick]");
    const here = fleets().filter((fleet) => fleet.dataset.at === id);
    const optionIn = (menu) => [...menu.options].find((each) => endOf(each) === id);
    const going = (picker ? [picker] : chosen).filter((menu) => menu.dataset.at !== id && optionIn(menu));
    if (going.length) {
      chosen = [];
      for (const menu of going) (menu.value = optionIn(menu).value), edited(menu);
      if (picker) return;
      say(`${names(going)}: ${optionIn(going[0]).textContent.trim()}.`);
    } else if (here.length) {
      // Each tap takes the next fleet there, beginning with one that has no move yet, and then all of them.
      const turns = [...here.map((fleet) => [fleet]), ...(here.length > 1 ? [here] : [])];
      const now = turns.findIndex((each) => names(each) === names(chosen));
      chosen = now < 0 ? [here.find((fleet) => !fleet.value || fleet.value === id) ?? here[0]] : turns[(now + 1) % turns.length];
      say(`Tap where ${names(chosen)} ${chosen.length > 1 ? "go" : "goes"}${here.length > 1 ? ", or here again for another, or for all" : ""}.`);
    } else if (chosen.length) {
      const place = placesOf(board).get(id);
      say(`${names(chosen)} cannot reach ${nameOf(place)}. ${place.querySelector("desc").textContent}`);
    } else {
      return;
    }
    event.preventDefault();
    draw();
  });
  for (const name of ["input", "htmx:after:swap"]) document.addEventListener(name, draw);

  // The Now page links to each fleet.
  const first = fleets().find((fleet) => `#${fleet.name}` === location.hash);
  if (first) choose(first);
  else if (fleets().length) say("Tap a fleet of yours, and then where it goes.");
  draw();

  // The board opens itself when it is first measured, and this comes just after.
  const opening = new ResizeObserver(() => {
    opening.disconnect();
    if (first) frameReach(first);
    else frame(board.querySelector("[data-own-systems]")?.dataset.ownSystems.split(" ") ?? []);
  });
  if (board) opening.observe(board);
}
