// The editor's tools for a graph. A location's number is its place in the list, from 1.
"use strict";

{
  const MARGIN = 76;
  const REACH = 40;
  const LINKS = ["routes", "gates"];
  let selected = 0;
  // Kept while a location is dragged, so that the board does not change size under the finger.
  let size = null;
  const placeOf = (map, number) => map.places[number - 1];
  const within = (value) => Math.max(20, Math.min(9000, Math.round(value)));

  // A ruleset's own fields are captioned: a text as itself, and a ticked box by its name.
  const captioned = all("[data-caption]");
  const captionOf = (place) => captioned.map(({ dataset }) => (place[dataset.edit] === true ? dataset.edit : place[dataset.edit])).filter(Boolean).join(" · ");

  function numberAt(map, { x, y }) {
    const distances = map.places.map((place) => Math.hypot(place.x - x, place.y - y));
    return Math.min(...distances) <= REACH ? distances.indexOf(Math.min(...distances)) + 1 : 0;
  }

  function draw(map) {
    const picture = map.backdrop ?? { x: 0, y: 0, width: 0, height: 0 };
    const needs = (axis, length) => Math.max(600, picture[axis] + picture[length], ...map.places.map((place) => place[axis] + MARGIN));
    const [width, height] = [needs("x", "width"), needs("y", "height")];
    // There is always some room to add more, but the board grows in steps.
    if (!size || width > size.width || height > size.height) size = { width: width + 150, height: height + 150 };
    const lines = (links) => (links ?? []).map((link) => "M" + link.map((end) => `${placeOf(map, end).x} ${placeOf(map, end).y}`).join(" ")).join("");
    const gates = drawn("g", { class: "gate" });
    gates.append(drawn("path", { d: lines(map.gates) }), ...(map.gates ?? []).flat().map((end) => drawn("circle", { cx: placeOf(map, end).x, cy: placeOf(map, end).y, r: 21 })));
    const stars = map.places.map((place, index) => {
      const { x, y, name, start } = place;
      const star = drawn("g", { class: `star${start ? " start" : ""}${index + 1 === selected ? " end" : ""}`, transform: `translate(${x} ${y})` });
      star.append(drawn("circle", { class: "disc", r: 16 }), drawn("text", { class: "number", y: 5 }, index + 1), drawn("text", { y: 36 }, name), drawn("text", { y: 50, class: "caption" }, captionOf(place)));
      return star;
    });
    return { ...size, shapes: [drawn("path", { class: "routes", d: lines(map.routes) }), gates, ...stars] };
  }

  const othersIn = (map, list) => (map[list] ?? []).filter((link) => link.includes(selected)).map(([a, b]) => a + b - selected);
  function show(map) {
    if (selected > map.places.length) selected = 0;
    return { at: selected || "", ...placeOf(map, selected), ...Object.fromEntries(LINKS.map((list) => [list, othersIn(map, list).join(", ")])) };
  }

  // Two locations have one link at most, of either kind.
  function link(map, list, other, isOn) {
    const isBetween = (each) => each.includes(selected) && each.includes(other);
    for (const each of isOn ? LINKS : [list]) map[each] = (map[each] ?? []).filter((one) => !isBetween(one));
    if (isOn) map[list].push([selected, other]);
  }

  function edit(map, name, value) {
    if (name === "at") return (selected = wholeNumber(value, "A location", 1, map.places.length) ?? 0);
    if (!selected) throw Error("Choose a location first: tap it, or type its number.");
    if (name === "x" || name === "y") value = wholeNumber(value, "A position", 20, 9000) ?? placeOf(map, selected)[name];
    if (!LINKS.includes(name)) return (placeOf(map, selected)[name] = value);
    const wanted = value.split(/[\s,;]+/).filter(Boolean).map((text) => wholeNumber(text, "A location", 1, map.places.length));
    for (const other of othersIn(map, name)) link(map, name, other, false);
    for (const other of wanted) if (other !== selected) link(map, name, other, true);
  }

  const add = (map, { x, y }) => (selected = numberAt(map, { x, y }) || map.places.push({ name: `Star ${map.places.length + 1}`, x: within(x), y: within(y) }));
  const linker = (list) => (map, point) => {
    const other = numberAt(map, point);
    if (selected && other && other !== selected) link(map, list, other, !othersIn(map, list).includes(other)), (selected = 0);
    else selected = other === selected ? 0 : other;
  };

  function drag(map, start) {
    const place = placeOf(map, (selected = numberAt(map, start) || selected));
    if (!numberAt(map, start)) return null;
    const { x, y } = place;
    return (point) => Object.assign(place, { x: within(Math.min(size.width - MARGIN, x + point.x - start.x)), y: within(Math.min(size.height - MARGIN, y + point.y - start.y)) });
  }

  function remove(map) {
    if (!selected) return;
    map.places.splice(selected - 1, 1);
    for (const list of LINKS) map[list] = (map[list] ?? []).filter((each) => !each.includes(selected)).map((each) => each.map((end) => end - (end > selected)));
    selected = 0;
  }

  // Otherwise the first tap would link to whatever was last edited.
  for (const radio of all("[name=_tool]:is([value=route], [value=gate])")) radio.addEventListener("input", () => (selected = 0));

  startEditor({
    draw,
    show,
    edit,
    isItsMap: (map) => "places" in map,
    drags: { place: drag },
    taps: { add, route: linker("routes"), gate: linker("gates") },
    commands: {
      remove,
      addOne: (map) => add(map, { x: MARGIN, y: Math.max(-16, ...map.places.map((place) => place.y)) + 92 }),
      clear: (map) => (Object.assign(map, { places: [], routes: [], gates: [] }), (selected = 0), (size = null)),
    },
  });
}
