// Plays the chronicle's slider. On a page the server draws each frame; the file to keep holds them as templates.
"use strict";

const FRAME_MILLISECONDS = 1100;
const slider = document.querySelector(".slider [type=range]");
const playButton = document.querySelector("[data-play]");
let playing = 0;

function slideTo(stop) {
  slider.value = stop;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function stopPlaying() {
  clearInterval(playing);
  playing = 0;
  playButton.textContent = "Play";
}

playButton?.addEventListener("click", () => {
  if (playing) return stopPlaying();
  if (slider.value === slider.max) slideTo(0);
  playButton.textContent = "Stop";
  playing = setInterval(() => {
    slideTo(Number(slider.value) + 1);
    if (slider.value === slider.max) stopPlaying();
  }, FRAME_MILLISECONDS);
});

slider?.addEventListener("input", (event) => {
  if (event.isTrusted) stopPlaying();
  document.getElementById("stage")?.replaceChildren(document.querySelectorAll("main > template")[slider.value].content.cloneNode(true));
});
