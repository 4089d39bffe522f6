// Works a form's menus by taps on the map: a fleet and then where it goes, or one system.
// The menus' options say what is allowed, so no rule is repeated here.
"use strict";

{
  // The room, in the map's pixels, that framed systems need for their names and counters.
  const MARGIN = 220;
  // How far from the middle of a system an arrow starts and ends.
  const ARROW_START = 25;
  const ARROW_END = 29;
  const board = document.querySelector(".board");
  // The menus of the fleets that the next tap moves.
  let chosen = [];

  const fleetMenus = () => all("select[data-fleet]");
  const systemMenu = () => document.querySelector("[data-pick]");
  // An option's value is a path: the ids of its systems, with spaces between.
  const destinationOf = (option) => option.value.split(" ").at(-1);
  const destinationsOf = (menu) => [...menu.options].map(destinationOf);
  const optionFor = (menu, system) => [...menu.options].find((option) => destinationOf(option) === system);
  const namesOf = (menus) => menus.map((menu) => menu.dataset.fleet).join(" and ");

  function arrow(fromSystem, toSystem) {
    const from = pointOf(placesOf(board).get(fromSystem));
    const to = pointOf(placesOf(board).get(toSystem));
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - ARROW_END;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", `M${ARROW_START} 0H${tip}m-9-7 9 7-9 7`);
    path.setAttribute("transform", `translate(${from.x} ${from.y}) rotate(${degrees})`);
    return path;
  }

  function arrowsOf(menu) {
    const path = menu.value.split(" ").filter((system) => placesOf(board).has(system));
    const route = [...new Set([menu.dataset.at, ...path])];
    return route.slice(1).map((to, index) => arrow(route[index], to));
  }

  // Lights the systems that can be tapped, and draws the moves that the menus hold.
  function draw() {
    const activeMenu = systemMenu() ?? chosen[0];
    const lit = activeMenu ? destinationsOf(activeMenu) : fleetMenus().map((menu) => menu.dataset.at);
    const marked = systemMenu()?.value ?? chosen[0]?.dataset.at;
    for (const [system, place] of placesOf(board)) {
      place.classList.toggle("lit", lit.includes(system));
      place.classList.toggle("end", system === marked);
    }
    board.querySelector(".planned").replaceChildren(...fleetMenus().flatMap(arrowsOf));
    for (const menu of fleetMenus()) menu.closest("li").classList.toggle("chosen", chosen.includes(menu));
  }

  function say(text) {
    const note = board.querySelector(".board-note");
    note.textContent = text;
    note.classList.remove("above");
  }

  function bringIntoView(systems) {
    const points = systems.map((system) => placesOf(board).get(system)).filter(Boolean).map(pointOf);
    if (!points.length || wholeScale(board) >= READABLE_CAPTIONS || board.closest("#past")) return;
    const xs = points.map((point) => point.x);
    const ys = points.map((point) => point.y);
    const span = (values) => Math.max(...values) - Math.min(...values) + MARGIN;
    const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
    const { clientWidth, clientHeight } = viewOf(board);
    const scale = Math.min(READABLE, clientWidth / span(xs), clientHeight / span(ys));
    show(board, scale, { x: middle(xs), y: middle(ys) });
  }

  const showReachOf = (menu) => bringIntoView([menu.dataset.at, ...destinationsOf(menu)]);

  function choose(menu) {
    chosen = [menu];
    say(`Tap where ${namesOf(chosen)} goes.`);
    draw();
  }

  // Each tap on a system takes its next fleet, beginning with one that has no move yet, and then all of them.
  function chooseAmong(menus, system) {
    const groups = menus.map((menu) => [menu]);
    if (menus.length > 1) groups.push(menus);
    const current = groups.findIndex((group) => namesOf(group) === namesOf(chosen));
    if (current < 0) {
      chosen = [menus.find((menu) => !menu.value || menu.value === system) ?? menus[0]];
    } else {
      chosen = groups[(current + 1) % groups.length];
    }
    const verb = chosen.length > 1 ? "go" : "goes";
    const alternative = menus.length > 1 ? ", or here again for another, or for all" : "";
    say(`Tap where ${namesOf(chosen)} ${verb}${alternative}.`);
  }

  function setTo(menu, system) {
    menu.value = optionFor(menu, system).value;
    edited(menu);
  }

  // Returns whether the tap meant something to a fleet. If not, the board describes the system as usual.
  function tapWithFleets(system) {
    const going = chosen.filter((menu) => menu.dataset.at !== system && optionFor(menu, system));
    const here = fleetMenus().filter((menu) => menu.dataset.at === system);
    if (going.length) {
      chosen = [];
      for (const menu of going) setTo(menu, system);
      say(`${namesOf(going)}: ${optionFor(going[0], system).textContent}.`);
    } else if (here.length) {
      chooseAmong(here, system);
    } else if (chosen.length) {
      const place = placesOf(board).get(system);
      say(`${namesOf(chosen)} cannot reach ${nameOf(place)}. ${place.querySelector("desc").textContent}`);
    } else {
      return false;
    }
    return true;
  }

  document.addEventListener("board:place", (event) => {
    const system = event.detail;
    const menu = systemMenu();
    if (menu) {
      if (optionFor(menu, system)) setTo(menu, system);
    } else if (tapWithFleets(system)) {
      event.preventDefault();
      draw();
    }
  });

  document.addEventListener("click", (event) => {
    const menu = event.target.closest(".find-fleet")?.nextElementSibling;
    if (!menu) return;
    choose(menu);
    showReachOf(menu);
    board.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("input", draw);
  document.addEventListener("htmx:after:swap", draw);

  // The Now page links to each fleet.
  const linked = fleetMenus().find((menu) => `#${menu.name}` === location.hash);
  if (linked) choose(linked);
  else if (fleetMenus().length) say("Tap a fleet of yours, and then where it goes.");
  draw();

  // The board sets its own zoom when it is first measured, and this observer runs just after that.
  const opening = new ResizeObserver(() => {
    opening.disconnect();
    if (linked) showReachOf(linked);
    else bringIntoView(board.querySelector("[data-own-systems]")?.dataset.ownSystems.split(" ") ?? []);
  });
  if (board) opening.observe(board);
}
