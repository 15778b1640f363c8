// The middle of a trial or a lesson in which pieces are typed. The server reads the numbers.

/** @import {Actions, Box, Form, Guide, Point, Row} from "./types.js" */
/** @import {WorkArea} from "./work.js" */
import { make, verbatim } from "./dom.js";
import { centredOn, mul, SIDE } from "./geometry.js";
import { INK, SILHOUETTE, styleOf, Surface } from "./paint.js";
import { say } from "./words.js";

/**
 * @param {Form} form
 * @param {HTMLImageElement | undefined} picture
 * @param {number} canvasSide
 * @param {Actions} actions
 * @returns {WorkArea}
 */
export function typingArea(form, picture, canvasSide, actions) {
  const surface = new Surface(canvasSide, canvasSide);
  surface.element.className = "picture";
  surface.element.setAttribute("role", "img");
  surface.element.setAttribute("aria-label", say("web.picture"));
  if (picture) {
    surface.pen.drawImage(picture, 0, 0, canvasSide, canvasSide);
  }
  paintGuide(surface, canvasSide, form.guide);

  const facts = make("div", { class: "facts" }, ...form.facts.map((fact) => make("p", {}, fact)));
  const pieces = make("div", { class: "pieces" }, ...form.rows.map((row, i) => pieceRow(row, i + 1, actions)));
  const sheet = make("div", { class: "sheet" }, facts, pieces);
  const inputs = [...pieces.querySelectorAll("input")];
  goOnWithEnter(inputs);

  return {
    element: make("div", { class: "stage" }, surface.element, sheet),
    focus: inputs[0],
    update({ form: changed, fault }, wasAsked) {
      paintGuide(surface, canvasSide, changed?.guide);
      for (const input of inputs) {
        const isMarked = input.name === `${fault?.row}-${fault?.field}`;
        input.setAttribute("aria-invalid", String(isMarked));
        if (isMarked && wasAsked) {
          input.focus();
        }
      }
    },
  };
}

/** @param {HTMLInputElement[]} inputs */
function goOnWithEnter(inputs) {
  inputs.forEach((input, i) => input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      (inputs[i + 1] ?? document.getElementById("submit")).focus();
    }
  }));
}

/** @type {(row: Row, piece: number, actions: Actions) => HTMLElement} */
function pieceRow({ kind, name, given, shape, boxes = [] }, piece, actions) {
  const icon = new Surface(40, 40);
  icon.element.setAttribute("aria-hidden", "true");
  if (shape) {
    icon.polygon(centredOn(shape.map((corner) => mul(corner, 17)), [20, 20]), styleOf(kind));
  }

  const label = make("div", { id: `piece-${piece}` }, name, given && make("small", {}, given));
  const fields = make("div", { "class": "boxes", "role": "group", "aria-labelledby": label.id },
    ...boxes.map((box) => field(box, piece, actions)));
  return make("div", { class: "piece" }, icon.element, label, fields);
}

/** @type {(box: Box, piece: number, actions: Actions) => HTMLElement} */
function field({ field: name, label, text = "" }, piece, actions) {
  const isTick = name === "flip";
  const input = make("input", {
    ...(isTick ? { type: "checkbox" } : verbatim),
    "name": `${piece}-${name}`,
    "maxlength": "24",
    "aria-describedby": "remark",
  });
  input.checked = text === "true";
  input.value = text;

  input.addEventListener("input", (event) => {
    const pasted = event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType);
    actions.send({ kind: "type", piece, field: name, text: isTick ? String(input.checked) : input.value, pasted });
  });
  return isTick ? make("label", {}, input, label) : make("label", {}, label, input);
}

/**
 * Draws a lesson's target on a numbered grid, under the outline of what has been typed.
 * @type {(surface: Surface, side: number, guide?: Guide) => void}
 */
function paintGuide(surface, side, guide) {
  if (!guide) {
    return;
  }
  const unit = side / SIDE;
  /** @type {(p: Point) => Point} */
  const toScreen = (p) => mul(p, unit);
  surface.rectangle([0, 0], [side, side], { fill: "white" });
  surface.polygon(guide.target.map(toScreen), { fill: SILHOUETTE });

  const line = { stroke: "#59606d6e", width: 1 };
  for (let n = 1; n < SIDE; n++) {
    surface.polygon([[n * unit, 0], [n * unit, side]], line);
    surface.polygon([[0, n * unit], [side, n * unit]], line);
    surface.write(String(n), [n * unit + 3, 16], 14, INK);
    surface.write(String(n), [4, n * unit - 4], 14, INK);
  }
  surface.write("0", [4, 16], 14, INK);
  surface.write("x", [side - 14, 16], 14, INK);
  surface.write("y", [4, side - 8], 14, INK);

  surface.disc(toScreen(guide.middle), 0.08 * unit, { fill: "white" });
  if (guide.typed) {
    surface.polygon(guide.typed.map(toScreen), { fill: "#e8590c37", stroke: "#e8590c", width: 2.5, dash: [10, 5] });
  }
}
