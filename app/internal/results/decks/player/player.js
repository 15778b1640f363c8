// Steps through an exported deck. Each slide is a section, with an image for each of its states.

/** How long a whole timeline takes to play, in milliseconds. */
const playTime = 6000;

const slides = [...document.querySelectorAll("section")];
const holdsBack = "holdBack" in document.body.dataset;
const slider = /** @type {HTMLInputElement} */ (document.getElementById("time"));

let current = 0;
let frame = 0;
let isWithheld = false;
/** The timer of the next frame, or 0 while nothing plays. */
let playing = 0;

/** @param {string} id */
function button(id) {
  return /** @type {HTMLButtonElement} */ (document.getElementById(id));
}

/** Returns the current slide's images with the truth, in the order of time. */
function timeline() {
  return [...slides[current].querySelectorAll("img")].filter((image) => "at" in image.dataset);
}

/** Returns the current slide's image without the truth. A title or a chart has none. */
function withheldImage() {
  return slides[current].querySelector("[data-withheld]");
}

function draw() {
  const frames = timeline();
  const shown = isWithheld ? withheldImage() : frames[frame];
  slides.forEach((slide, i) => (slide.hidden = i !== current));
  slides[current].querySelectorAll("img").forEach((image) => (image.hidden = image !== shown));

  button("previous").disabled = current === 0;
  button("next").disabled = current === slides.length - 1 && !isWithheld;
  button("truth").hidden = !withheldImage();
  button("truth").textContent = isWithheld ? "Show the truth" : "Hold back the truth";
  button("play").hidden = frames.length < 2;
  button("play").textContent = playing ? "Pause" : "Play";
  slider.hidden = frames.length < 2;
  slider.max = String(frames.length - 1);
  slider.value = String(frame);
  document.getElementById("place")?.replaceChildren(`${current + 1} of ${slides.length}`);
}

/**
 * Pauses at a frame of the current slide.
 * @param {number} index
 * @param {boolean} withheld
 */
function seek(index, withheld = false) {
  clearTimeout(playing);
  playing = 0;
  frame = Math.min(Math.max(index, 0), timeline().length - 1);
  isWithheld = withheld && withheldImage() !== null;
  draw();
}

/**
 * @param {number} index
 * @param {boolean} withheld
 */
function goTo(index, withheld) {
  current = Math.min(Math.max(index, 0), slides.length - 1);
  seek(Infinity, withheld);
}

/** Shows the truth first, if that is held back, so that a clicker's one button does it all. */
function next() {
  if (isWithheld) {
    seek(Infinity);
  } else if (current + 1 < slides.length) {
    goTo(current + 1, holdsBack);
  }
}

function previous() {
  goTo(current - 1, false);
}

function toggleTruth() {
  seek(Infinity, !isWithheld);
}

/** @param {number} index */
function playFrom(index) {
  seek(index);
  const frames = timeline();
  if (frame + 1 < frames.length) {
    const wait = Number(frames[frame + 1].dataset.at) - Number(frames[frame].dataset.at);
    playing = setTimeout(() => playFrom(frame + 1), wait * playTime);
    draw();
  }
}

function togglePlay() {
  const count = timeline().length;
  if (playing) {
    seek(frame);
  } else if (count > 1) {
    playFrom(frame + 1 < count ? frame : 0);
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) {
    document.exitFullscreen();
  } else {
    document.documentElement.requestFullscreen();
  }
}

/** @type {Record<string, () => void>} */
const keys = {
  "arrowright": next,
  "arrowdown": next,
  "pagedown": next,
  " ": next,
  "arrowleft": previous,
  "arrowup": previous,
  "pageup": previous,
  "home": () => goTo(0, holdsBack),
  "end": () => goTo(slides.length - 1, false),
  "t": toggleTruth,
  "l": togglePlay,
  "j": () => seek(frame - 1, isWithheld),
  "k": () => seek(frame + 1, isWithheld),
  "f": toggleFullScreen,
};

document.addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});
document.querySelector("main")?.addEventListener("click", next);
button("previous").addEventListener("click", previous);
button("next").addEventListener("click", next);
button("truth").addEventListener("click", toggleTruth);
button("play").addEventListener("click", togglePlay);
button("full").addEventListener("click", toggleFullScreen);
slider.addEventListener("input", () => seek(slider.valueAsNumber));

goTo(0, holdsBack);
