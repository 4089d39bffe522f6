// The editor's tools for a grid. `map` is the JSON of a `Land`, and each tool changes it in place.
"use strict";

{
  const PLAIN = "p";
  const OFF_THE_MAP = "x";
  const LONGEST_SIDE = 60;
  // The map's lists that have at most one entry for each sector.
  const LISTS = ["sectors", "objectives", "gates"];
  // The centres of adjacent sectors are at most this far apart.
  const NEXT_DOOR = 58;

  let selected = "";
  // The first sector of a rail line that has no second yet, and whether the next tap extends the last line.
  let lineStart = "";
  let isLineOpen = false;
  // The cells of a map that was opened from Tiled, each with its `id` and `tile`.
  let tiledCells = [];
  // Thousands of sector numbers are slow to make, so they are kept while the size is the same.
  let keptNumbers = { size: "", group: null };

  const gridOf = (map) => new Grid(map.shape, map.columns, map.rows);
  const lettersOf = (map) => [...(map.terrain ?? "").padEnd(map.columns * map.rows, PLAIN)];
  const entryOf = (map, list, id) => map[list]?.find((each) => each.sector === id);

  // With no `values`, the sector's entry is removed.
  function setEntry(map, list, id, values) {
    map[list] = (map[list] ?? []).filter((each) => each.sector !== id);
    if (values) map[list].push({ sector: id, ...values });
  }

  function setTerrain(map, ids, letter) {
    const letters = lettersOf(map);
    map.terrain = gridOf(map).ids.map((id, index) => (ids.has(id) ? letter : letters[index])).join("");
  }

  // Drawing

  function cellsPath(grid, ids, className) {
    return drawn("path", { class: className, d: ids.map((id) => grid.cell(id)).join("") });
  }

  function draw(map, tool) {
    const grid = gridOf(map);
    const hatching = drawn("pattern", { id: "barred", width: 8, height: 8, patternUnits: "userSpaceOnUse" });
    hatching.append(drawn("path", { d: "M0 8 8 0" }));
    const terrain = terrainShapes(map, grid);
    const decoration = drawn("g", { class: "ornaments" });
    decoration.append(...ornaments(terrain, grid));
    const gridLines = map.backdrop ? ["casing", "lines"] : ["lines"];
    const marked = markedSector(map, tool);
    const shapes = [
      hatching,
      ...terrain,
      decoration,
      ...gridLines.map((className) => cellsPath(grid, grid.ids, className)),
      ...(map.rails ?? []).flatMap((line) => railShapes(grid, line)),
      cellsPath(grid, (map.objectives ?? []).map((objective) => objective.sector), "prize"),
      ...(map.gates ?? []).map((gate) => gateShape(grid, gate)),
      sectorNumbers(map, grid),
      ...captions(map, grid),
      cellsPath(grid, marked ? [marked] : [], "here"),
    ];
    return { width: grid.centre(grid.ids.at(-1)).x + 36, height: map.rows * 56 + (grid.isHex ? 36 : 8), shapes };
  }

  function terrainShapes(map, grid) {
    const letters = lettersOf(map);
    const shapes = [];
    for (const brush of all("[name=_terrain]")) {
      const ids = grid.ids.filter((_, index) => letters[index] === brush.value);
      const showsPicture = map.backdrop && brush.value === PLAIN;
      if (!showsPicture) shapes.push(cellsPath(grid, ids, `t-${brush.value}`));
      if ("barred" in brush.dataset) shapes.push(cellsPath(grid, ids, "t-barred"));
    }
    return shapes;
  }

  function railShapes(grid, line) {
    const points = line.map((id) => `${grid.centre(id).x},${grid.centre(id).y}`).join(" ");
    return [drawn("polyline", { class: "rail", points }), drawn("polyline", { class: "sleepers", points })];
  }

  function gateShape(grid, gate) {
    const { x, y } = grid.centre(gate.sector);
    return drawn("circle", { class: "portal", cx: x, cy: y, r: 24 });
  }

  function sectorNumbers(map, grid) {
    const size = `${map.shape} ${map.columns} ${map.rows}`;
    if (keptNumbers.size !== size) {
      keptNumbers = { size, group: drawn("g", { class: "numbers" }) };
      keptNumbers.group.append(...grid.numbers());
    }
    return keptNumbers.group;
  }

  function captions(map, grid) {
    const shapes = [];
    const caption = (id, drop, className, text) => {
      const { x, y } = grid.centre(id);
      shapes.push(drawn("text", { x, y: y + drop, class: className }, text));
    };
    for (const { sector, value, name } of map.objectives ?? []) {
      caption(sector, 21, "legend value", `★ ${value}`);
      caption(sector, 31, "named", name);
    }
    for (const { sector, capacity, name } of map.sectors ?? []) {
      caption(sector, 4, "legend", capacity ?? "");
      caption(sector, 31, "named", name ?? "");
    }
    return shapes;
  }

  function markedSector(map, tool) {
    if (tool === "sector") return selected;
    if (tool !== "rail") return "";
    if (lineStart) return lineStart;
    return isLineOpen ? map.rails?.at(-1)?.at(-1) : "";
  }

  // The panel's fields

  // Gives what each field holds, by its `data-edit`.
  function show(map) {
    const { shape, columns, rows } = map;
    return { ...terrainOfTiles(map), shape, columns, rows, at: selected, ...selectedFields(map) };
  }

  function selectedFields(map) {
    const [sector, objective, gate] = LISTS.map((list) => entryOf(map, list, selected));
    return {
      name: objective?.name ?? sector?.name,
      capacity: sector?.capacity,
      value: objective?.value,
      gate: gate ? (gate.controller ?? "") : "none",
    };
  }

  function edit(map, field, text) {
    if (field.startsWith("tile ")) {
      paintTile(map, Number(field.replace("tile ", "")), text);
    } else if (field === "shape") {
      resize(map, { shape: text });
    } else if (field === "columns" || field === "rows") {
      resize(map, { [field]: wholeNumber(text, "A side", 2, LONGEST_SIDE) ?? map[field] });
    } else {
      if (field === "at") selected = gridOf(map).ids.find((id) => id === text.padStart(4, "0")) ?? "";
      if (!selected) throw Error("Choose a sector first: tap it, or type its number, such as 0304.");
      if (field !== "at") editSelected(map, field, text);
    }
  }

  function editSelected(map, field, text) {
    const fields = selectedFields(map);
    if (field === "capacity") fields.capacity = wholeNumber(text, "A capacity", 1, 100000);
    else if (field === "value") fields.value = wholeNumber(text, "An objective's value", 0, 999);
    else fields[field] = text;
    const isObjective = Number.isInteger(fields.value);
    const own = {};
    if (fields.name && !isObjective) own.name = fields.name;
    if (fields.capacity) own.capacity = fields.capacity;
    setEntry(map, "sectors", selected, Object.keys(own).length ? own : null);
    const objective = { name: fields.name || "Objective", value: fields.value };
    setEntry(map, "objectives", selected, isObjective ? objective : null);
    setEntry(map, "gates", selected, fields.gate === "none" ? null : { controller: fields.gate });
  }

  // Sectors keep their numbers, so what is on them stays unless it falls off the edge.
  function resize(map, changes) {
    const letters = lettersOf(map);
    const terrainBefore = new Map(gridOf(map).ids.map((id, index) => [id, letters[index]]));
    Object.assign(map, changes);
    const grid = gridOf(map);
    const ids = grid.ids;
    map.terrain = ids.map((id) => terrainBefore.get(id) ?? PLAIN).join("");
    for (const list of LISTS) map[list] = (map[list] ?? []).filter((each) => ids.includes(each.sector));
    const isSound = (here, there) => {
      if (!ids.includes(here) || !ids.includes(there)) return false;
      // Only a new shape can part two sectors that were adjacent.
      return !changes.shape || grid.near(grid.centre(here), NEXT_DOOR).includes(there);
    };
    map.rails = (map.rails ?? []).flatMap((line) => stretchesOf(line, isSound));
    selected = "";
    newLine();
  }

  function clear(map) {
    Object.assign(map, { terrain: "", sectors: [], objectives: [], rails: [], gates: [] });
    newLine();
  }

  // Tapping and dragging

  function select(map, point) {
    selected = gridOf(map).at(point) ?? "";
  }

  // Gives the function that is called for each point of a drag.
  function paint(map) {
    return (point) => {
      const letter = document.querySelector("[name=_terrain]:checked").value;
      setTerrain(map, new Set([gridOf(map).at(point)]), letter);
    };
  }

  // Rail

  // The line runs as straight as it can to the tapped sector, and stops short of crossing itself.
  function layRail(map, point) {
    const grid = gridOf(map);
    const goal = grid.at(point);
    if (!goal) return;
    if (!lineStart && !(isLineOpen && map.rails?.length)) {
      lineStart = goal;
      return;
    }
    const line = lineStart ? [lineStart] : map.rails.pop();
    while (line.at(-1) !== goal) {
      const around = grid.near(grid.centre(line.at(-1)), NEXT_DOOR);
      const next = grid.near(grid.centre(goal), Infinity).find((id) => around.includes(id));
      if (line.includes(next)) break;
      line.push(next);
    }
    if (line.length < 2) return;
    map.rails = [...(map.rails ?? []), line];
    lineStart = "";
    isLineOpen = true;
  }

  function newLine() {
    lineStart = "";
    isLineOpen = false;
  }

  function dropLine(map) {
    map.rails?.pop();
    newLine();
  }

  // Splits a rail line into the stretches whose every step `isSound`.
  function stretchesOf(line, isSound) {
    const stretches = [[line[0]]];
    for (let index = 1; index < line.length; index++) {
      if (isSound(line[index - 1], line[index])) stretches.at(-1).push(line[index]);
      else stretches.push([line[index]]);
    }
    return stretches.filter((stretch) => stretch.length > 1);
  }

  // Maps from Tiled

  const cellsWith = (tile) => tiledCells.filter((cell) => cell.tile === tile);
  const tilesUsed = () => [...new Set(tiledCells.map((cell) => cell.tile))];

  // Each tile is given a terrain by its name, or else one of its own, and the panel lets the gamesmaster say better.
  function fromOtherProgram({ sectors, shape, columns, rows, tile_names: tileNames, notes }) {
    if (Math.max(columns, rows) > LONGEST_SIDE) {
      throw Error(`That map is ${columns} by ${rows}, and a side is at most ${LONGEST_SIDE}.`);
    }
    tiledCells = sectors;
    const map = { shape, columns, rows, terrain: OFF_THE_MAP.repeat(columns * rows) };
    const terrains = all("[name=_terrain]").map((brush) => ({
      letter: brush.value,
      name: brush.parentElement.textContent.trim(),
    }));
    const ground = terrains.filter((terrain) => terrain.letter !== OFF_THE_MAP);
    const items = notes.map((note) => make("li", { className: "muted", textContent: note }));
    const commonestFirst = tilesUsed().sort((one, other) => cellsWith(other).length - cellsWith(one).length);
    for (const [index, tile] of commonestFirst.entries()) {
      const { letter } = terrainNamedIn(tileNames[tile] ?? "", terrains) ?? ground[index % ground.length];
      paintTile(map, tile, letter);
      items.push(tileItem(tile, tileNames[tile] ?? `Tile ${tile}`, terrains, letter));
    }
    const panel = document.querySelector("[data-tiles]");
    panel.querySelector("ul").replaceChildren(...items);
    panel.hidden = false;
    return map;
  }

  function terrainNamedIn(tileName, terrains) {
    const singular = (terrain) => terrain.name.toLowerCase().replace(/s$/, "");
    return terrains.find((terrain) => tileName.toLowerCase().includes(singular(terrain)));
  }

  function tileItem(tile, tileName, terrains, letter) {
    const menu = make("select", { ariaLabel: `Terrain of tile ${tile}` });
    menu.append(...terrains.map((terrain) => make("option", { value: terrain.letter, textContent: terrain.name })));
    menu.value = letter;
    menu.dataset.edit = `tile ${tile}`;
    const cells = cellsWith(tile);
    const item = make("li");
    item.append(make("span", { textContent: `${tileName}, ${cells.length} of them, such as ${cells[0].id}` }), menu);
    return item;
  }

  function paintTile(map, tile, letter) {
    setTerrain(map, new Set(cellsWith(tile).map((cell) => cell.id)), letter);
  }

  function terrainOfTiles(map) {
    const ids = gridOf(map).ids;
    const letters = lettersOf(map);
    const letterOf = (tile) => letters[ids.indexOf(cellsWith(tile).at(-1).id)];
    return Object.fromEntries(tilesUsed().map((tile) => [`tile ${tile}`, letterOf(tile)]));
  }

  startEditor({
    draw,
    fromOtherProgram,
    show,
    edit,
    isItsMap: (map) => "columns" in map,
    drags: { paint },
    taps: { sector: select, rail: layRail },
    commands: { newLine, dropLine, clear },
  });
}
