// The pages that are no trial and no lesson.

/** @import {Act, Actions, Exit, Page, Screen} from "./types.js" */
import { setup } from "./device.js";
import { button, make, paragraphs } from "./dom.js";
import { questionRow, tickRow } from "./questions.js";
import { say } from "./words.js";

/**
 * Lays out a column. Its heading takes the focus, so that a screen reader starts there.
 * @param {string} title
 * @param {(HTMLElement | undefined)[]} parts
 * @param {HTMLElement[]} footer
 * @returns {Screen}
 */
export function column(title, parts, footer) {
  const heading = make("h1", { tabindex: "-1" }, title);
  const element = make("div", { class: "column" }, heading, ...parts, make("footer", {}, ...footer));
  return { element, shown: () => heading.focus({ preventScroll: true }) };
}

/** @type {(exit?: Exit) => HTMLElement | undefined} */
export function wayOut(exit) {
  return exit && make("div", {},
    exit.code && make("p", {}, say("web.exit_code"), " ", make("span", { class: "code" }, exit.code)),
    exit.url && make("div", { class: "buttons" },
      make("a", { class: "button primary", href: exit.url, rel: "noreferrer" }, say("web.exit_link"))),
  );
}

/**
 * @param {Page} page
 * @param {Exit | undefined} exit
 * @param {Actions} actions
 * @param {HTMLElement[]} footer
 * @returns {Screen}
 */
export function textPage(page, exit, actions, footer) {
  const ticks = (page.ticks ?? []).map(tickRow);
  const questions = (page.questions ?? []).map((question) => questionRow(question, page.id.kind !== "comprehension"));
  const rows = [...ticks, ...questions];
  const card = page.id.kind === "card" ? cardCheck() : undefined;

  let pasted = false;
  /** @type {(kind: string) => Act} */
  const actOf = (kind) => ({
    kind,
    pasted,
    setup: setup(),
    ticked: ticks.map((row) => row.reply !== ""),
    replies: questions.map((row) => row.reply),
    cardPixels: card?.pixels(),
  });
  const buttons = (page.buttons ?? []).map(({ label, act }, i) =>
    button(label, () => actions.ask(actOf(act)), i === 0 ? "primary" : ""));

  const farewell = wayOut(exit) ?? make("p", {}, say("web.close"));
  const ending = buttons.length > 0 ? make("div", { class: "buttons" }, ...buttons) : farewell;
  const parts = [...paragraphs(page.text), ...rows.map((row) => row.element), card?.element, ending];
  const screen = column(page.title ?? "", parts, footer);
  screen.element.addEventListener("paste", () => { pasted = true; });
  screen.update = ({ remark, fault }) => rows.forEach((row, i) => row.mark(fault?.row === i + 1 ? remark : undefined));
  return screen;
}

/** Draws a bank card whose width a slider sets. */
function cardCheck() {
  const slider = make("input", { "type": "range", "min": "150", "max": "640", "value": "330" });
  slider.setAttribute("aria-label", say("card.slider"));
  const card = make("div", { class: "card" });
  const follow = () => { card.style.width = `${slider.value}px`; };
  slider.addEventListener("input", follow);
  follow();

  const element = make("div", { class: "card-room" }, slider, card);
  return { element, pixels: () => Number(slider.value) * devicePixelRatio };
}
