// Printing, and saving the map as a file that needs nothing else.
"use strict";

const INHERITED = "fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin paint-order font-family font-size font-style font-weight letter-spacing text-anchor".split(" ");
// Safari on a phone draws nothing on a larger canvas.
const LONGEST_SIDE = 4096;

const dataUrl = (blob) => new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(blob));

// Other programs know no CSS of ours, so each shape gets as attributes what the page's styles gave it.
function flattened(element, above) {
  const style = getComputedStyle(element);
  if (style.display === "none" || element.tagName === "desc") return [];
  let copy = element.cloneNode();
  const set = (name, value) => copy.setAttribute(name, value);
  const length = (name) => parseFloat(style.getPropertyValue(name)) || 0;
  if (element.tagName === "rect") {
    for (const name of ["x", "y", "width", "height", "rx"]) set(name, length(name));
    if (style.clipPath !== "none") copy = emblem(style.clipPath, ...["x", "y", "width", "height"].map(length));
  }
  if (element.tagName === "circle") set("r", length("r"));
  for (const { name } of [...copy.attributes]) if (/^(class|data-|hx-|aria-)/.test(name)) copy.removeAttribute(name);
  for (const name of INHERITED) if (style.getPropertyValue(name) !== above?.getPropertyValue(name)) set(name, plainColour(style.getPropertyValue(name)));
  if (style.opacity !== "1") set("opacity", style.opacity);
  const moves = ["translate", "rotate", "scale"].filter((name) => style[name] !== "none").map((name) => `${name}(${style[name].replace(/px|deg/g, "")})`);
  if (moves.length) set("transform", [element.getAttribute("transform") ?? "", ...moves].join(" "));
  if (element.tagName === "text") copy.textContent = style.textTransform === "uppercase" ? element.textContent.toUpperCase() : element.textContent;
  else copy.append(...[...element.children].flatMap((child) => flattened(child, style)));
  return [copy];
}

// An emblem is a box cut to a shape.
function emblem(cut, x, y, width, height) {
  const shares = (cut.match(/[\d.]+/g) ?? []).map((text) => text / 100);
  const [top, side = top] = shares;
  const circle = Array.from({ length: 48 }, (_, n) => 0.5 + (n % 2 ? Math.sin : Math.cos)((Math.floor(n / 2) * Math.PI) / 12) / 2);
  const corners = cut.startsWith("polygon") ? shares : cut.startsWith("inset") ? [side, top, 1 - side, top, 1 - side, 1 - top, side, 1 - top] : circle;
  const polygon = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
  polygon.setAttribute("points", corners.map((share, n) => (n % 2 ? y + share * height : x + share * width).toFixed(1)).join(" "));
  return polygon;
}

const plainColour = (value) => value.replace(/color\(srgb ([\d.]+) ([\d.]+) ([\d.]+)\)/, (_, ...parts) => `rgb(${parts.slice(0, 3).map((part) => Math.round(part * 255))})`).replace(/url\("(#\w+)"\)/, "url($1)");

async function mapAsSvg() {
  const svg = document.querySelector(".board svg");
  const [copy] = flattened(svg);
  const { width, height } = svg.viewBox.baseVal;
  const ground = document.createElementNS(svg.namespaceURI, "rect");
  const colour = svg.closest(".space") ? "#10161f" : "#fff";
  for (const [name, value] of Object.entries({ width, height })) copy.setAttribute(name, value), ground.setAttribute(name, value);
  ground.setAttribute("fill", colour);
  copy.prepend(ground);
  for (const image of all("image", copy)) {
    const answer = await fetch(image.getAttribute("href"));
    if (!answer.ok) throw Error(answer.statusText);
    image.setAttribute("href", await dataUrl(await answer.blob()));
  }
  // XML allows neither of these characters, which an old name may hold.
  const text = new XMLSerializer().serializeToString(copy).replace(/[\ufffe\uffff]/g, "");
  return new Blob([text], { type: "image/svg+xml" });
}

async function mapAsPng() {
  const image = make("img", { src: URL.createObjectURL(await mapAsSvg()) });
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = make("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const extent = document.querySelector(".board svg")?.viewBox.baseVal;
document.body.classList.toggle("across", extent?.width > 1.1 * extent?.height);

document.addEventListener("click", async ({ target: { dataset } }) => {
  if ("print" in dataset) print();
  if (!dataset.save) return;
  const file = await (dataset.save === "svg" ? mapAsSvg : mapAsPng)().catch(() => null);
  if (!file) return alert("The map or its picture could not be fetched, so nothing was saved. Try again.");
  make("a", { href: URL.createObjectURL(file), download: dataset.fileName }).click();
});
