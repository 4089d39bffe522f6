// A plan of lots on a grid: choose a lot, then tap where it goes. Units are listed under the lot that they are in.
"use strict";

{
  // The centres of adjacent sectors are at most this far apart, unless squares touch by their corners too.
  const NEXT_DOOR = 58;
  const NEXT_DOOR_BY_A_CORNER = 80;
  // Lots that are spread wider than this cannot be seen at once.
  const WIDEST_IN_SIGHT = 400;

  const board = () => document.querySelector(".board");
  const lots = () => all("[data-lot]");
  const chosenLot = () => document.querySelector("[data-lot][data-chosen]");
  const sectorInput = (lot) => lot.querySelector("[data-sector]");
  const sectorOf = (lot) => sectorInput(lot).value.trim().padStart(4, "0");
  const pointsIn = (lot) => all("[data-points]", lot).reduce((sum, menu) => sum + Number(menu.dataset.points), 0);

  // Reads what the server says of where lots may go.
  function readLimits() {
    const data = document.querySelector("[data-closed]").dataset;
    const sectorsIn = (text) => text.split(" ").filter(Boolean);
    return {
      closed: sectorsIn(data.closed),
      footholds: sectorsIn(data.footholds),
      held: sectorsIn(data.held),
      cornersTouch: "corners" in data,
    };
  }

  function openAround(grid, limits, sector) {
    const reach = limits.cornersTouch && !grid.isHex ? NEXT_DOOR_BY_A_CORNER : NEXT_DOOR;
    return grid.near(grid.centre(sector), reach).filter((each) => !limits.closed.includes(each));
  }

  // Finds the sectors that lead back to home through those lots. It is only a hint: the server judges the plan.
  function chainOf(grid, limits, someLots) {
    const used = someLots.filter((lot) => pointsIn(lot) > 0).map(sectorOf);
    const chain = new Set([...limits.held, ...limits.footholds.filter((sector) => used.includes(sector))]);
    for (const sector of chain) {
      for (const next of openAround(grid, limits, sector)) {
        if (used.includes(next)) chain.add(next);
      }
    }
    return chain;
  }

  // Outlines the sectors that a lot could go to.
  function hintShapes(grid, limits, lot) {
    const chain = chainOf(grid, limits, lots().filter((other) => other !== lot));
    const open = new Set([...limits.footholds, ...[...chain].flatMap((sector) => openAround(grid, limits, sector))]);
    return [...open].map((sector) => drawn("path", { d: grid.cell(sector), class: "open" }));
  }

  function lotShapes(grid, chain, lot) {
    const points = pointsIn(lot);
    const sector = sectorOf(lot);
    if (!points || !grid.ids.includes(sector)) return [];
    const cell = drawn("path", { d: grid.cell(sector), class: "lit" });
    cell.classList.toggle("chosen", lot === chosenLot());
    cell.classList.toggle("astray", !chain.has(sector));
    const { x, y } = grid.centre(sector);
    return [
      cell,
      drawn("text", { x, y: y - 2, class: "big" }, `Lot ${lot.dataset.lot}`),
      drawn("text", { x, y: y + 10 }, points.toLocaleString("en")),
    ];
  }

  function summaryOf(lot) {
    const points = pointsIn(lot);
    if (!points) return "Empty";
    const place = sectorInput(lot).value ? sectorOf(lot) : "no sector yet";
    return `${points.toLocaleString("en")} ${points === 1 ? "point" : "points"} in ${place}`;
  }

  function listUnitsUnderTheirLots() {
    for (const menu of all("[data-points]")) {
      const list = document.querySelector(`[data-units="${menu.value}"]`);
      if (menu.closest("[data-units]") !== list) list.append(menu.closest("li"));
    }
    for (const lot of lots()) lot.querySelector("[data-total]").textContent = summaryOf(lot);
  }

  function drawLots() {
    listUnitsUnderTheirLots();
    const grid = Grid.of(board());
    const limits = readLimits();
    const chain = chainOf(grid, limits, lots());
    const chosen = chosenLot();
    const hints = chosen ? hintShapes(grid, limits, chosen) : [];
    const shapes = lots().flatMap((lot) => lotShapes(grid, chain, lot));
    board().querySelector(".lots").replaceChildren(...hints, ...shapes);
    board().querySelector(".board-note").textContent = chosen ? `Tap where lot ${chosen.dataset.lot} goes.` : "";
  }

  function chooseLot(lot) {
    for (const each of lots()) each.toggleAttribute("data-chosen", each === lot);
    drawLots();
  }

  function tapSector(sector) {
    const chosen = chosenLot();
    const there = lots().find((lot) => sectorInput(lot).value.trim() === sector);
    if (!chosen) {
      chooseLot(there);
    } else if (chosen === there) {
      chooseLot(null);
    } else {
      // If another lot is there, the two swap places.
      if (there) sectorInput(there).value = sectorInput(chosen).value;
      sectorInput(chosen).value = sector;
      chooseLot(null);
      edited(chosen);
    }
  }

  // If a gate has spread the lots too far, the map stays where it opens, on the player's home.
  function lookAtTheLots() {
    const box = board().querySelector(".lots").getBBox();
    if (box.width && Math.max(box.width, box.height) < WIDEST_IN_SIGHT) {
      board().dataset.focus = `${box.x + box.width / 2} ${box.y + box.height / 2}`;
    }
  }

  document.addEventListener("grid:tap", (event) => tapSector(event.detail));
  document.addEventListener("click", (event) => {
    if (!event.target.matches("[data-choose]")) return;
    chooseLot(event.target.closest("[data-lot]"));
    board().scrollIntoView({ block: "start" });
  });
  document.addEventListener("input", drawLots);
  drawLots();
  lookAtTheLots();
}
