// The frame of a trial or a lesson: what to do, the time, the work area, and the buttons.

/** @import {Actions, Page, Screen, Stimulus} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Clock} from "./clock.js" */
import { button, make, setText } from "./dom.js";
import { draggingArea } from "./dragging.js";
import { SIDE } from "./geometry.js";
import { listenToKeys } from "./keys.js";
import { quizArea } from "./quiz.js";
import { typingArea } from "./typing.js";
import { TRAY_WIDTH, WITH_MARGIN } from "./viewport.js";
import { say } from "./words.js";

/**
 * The middle of the page, where the answer is made.
 * @typedef {object} WorkArea
 * @property {HTMLElement} element
 * @property {HTMLElement} [focus]
 * @property {Board} [board]
 * @property {HTMLElement[]} [tools]
 * @property {boolean} [hasOwnButtons] if it needs no Submit
 * @property {(page: Page, wasAsked: boolean) => void} [update]
 */

/** The server hears the time every so many milliseconds, which also shows whether it is still there. */
const HEARTBEAT = 3000;

/**
 * Returns the largest side, in CSS pixels, at which two canvases, the tray and the offset fit the window.
 * @param {number} offset in canvas units
 */
export function largestCanvas(offset) {
  const style = getComputedStyle(document.documentElement);
  const headAndFoot = parseFloat(style.getPropertyValue("--head")) + parseFloat(style.getPropertyValue("--foot")) + 12;
  const marginsAndGap = 24 + 16;
  const byWidth = (innerWidth - marginsAndGap - TRAY_WIDTH) / (2 * WITH_MARGIN);
  const byHeight = (innerHeight - headAndFoot) / (WITH_MARGIN + offset / SIDE);
  return Math.max(Math.floor(Math.min(byWidth, byHeight)), 200);
}

/**
 * Resolves once the picture can be drawn at once, so that no clock runs while it loads.
 * @param {string} [base64]
 */
async function decoded(base64) {
  if (!base64) {
    return undefined;
  }
  const picture = new Image();
  picture.src = `data:image/png;base64,${base64}`; // a browser knows a JPEG by its bytes
  await picture.decode();
  return picture;
}

/**
 * @param {Page} page
 * @param {Stimulus} stimulus
 * @param {number} canvasSide
 * @param {Actions} actions
 */
async function workArea(page, stimulus, canvasSide, actions) {
  const picture = await decoded(stimulus.picture);
  if (page.board) {
    return draggingArea({ ...page, board: page.board }, stimulus, picture, canvasSide, actions);
  }
  if (page.form) {
    return typingArea(page.form, picture, canvasSide, actions);
  }
  return quizArea(stimulus.quiz ?? { text: "" }, picture, actions);
}

/**
 * @param {Page} page
 * @param {Stimulus} stimulus
 * @param {number} canvasSide
 * @param {Actions} actions
 * @param {Clock} clock
 * @returns {Promise<Screen>}
 */
export async function workPage(page, stimulus, canvasSide, actions, clock) {
  const isTrial = page.id.kind === "trial";
  const work = await workArea(page, stimulus, canvasSide, actions);
  const heading = make("h1", { "tabindex": "-1", "aria-live": "polite" }, page.text);
  const remark = make("p", { id: "remark", class: "remark", role: "status" }, page.remark);
  const trial = isTrial ? new Trial(page, stimulus, work, actions, clock) : undefined;

  const submit = button(say("submit"), () => {
    work.board?.finish();
    actions.ask({ kind: "submit", board: work.board?.editor.board });
  }, "primary");
  submit.id = "submit";
  const hasSubmit = isTrial ? !work.hasOwnButtons : Boolean(page.form);

  const element = make("div", { class: isTrial ? "work" : "work lesson" },
    make("header", {}, heading, trial?.status),
    work.element,
    make("footer", {}, ...work.tools ?? [], remark, hasSubmit && submit, trial?.leave));
  element.tabIndex = -1; // a click beside the board must not take the keys away from it
  if (work.board) {
    listenToKeys(element, work.board);
  }

  return {
    element,
    shown() {
      (work.focus ?? heading).focus({ preventScroll: true });
      trial?.start(stimulus.quiz ? 0 : canvasSide);
    },
    update(changed, wasAsked) {
      setText(heading, changed.text);
      setText(remark, changed.remark);
      trial?.follow(changed);
      if (wasAsked) {
        work.focus?.focus({ preventScroll: true });
      }
      work.update?.(changed, wasAsked);
    },
    close() {
      work.board?.finish();
      trial?.stop();
    },
  };
}

/** What a trial has and a lesson has not: a clock, a count, and a way to leave it. */
class Trial {
  #countdown = make("span", { role: "timer" });
  #warning = make("span", { class: "urgent", role: "alert" });
  #listening = new AbortController();
  #heardAt = 0;
  #canKeep = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {Page} page
   * @param {Stimulus} stimulus
   * @param {WorkArea} work
   * @param {Actions} actions
   * @param {Clock} clock
   */
  constructor(page, stimulus, work, actions, clock) {
    this.limit = 1000 * (stimulus.limit ?? 0);
    this.warnAt = 1000 * (page.warning ?? 0);
    this.work = work;
    this.actions = actions;
    this.clock = clock;

    const position = make("span", {}, say("trial.progress", { trial: page.id.trial, trials: page.trials ?? 0 }));
    this.status = make("div", { class: "status" }, this.#warning, this.#countdown, position);
    this.leave = button(say("give_up"), () => {
      work.board?.finish();
      actions.ask({ kind: this.#canKeep ? "keep" : "give_up" });
    }, page.condition === "feedback" ? "leave roomy" : "leave");
    this.follow(page);
  }

  /** @param {number} canvasSide */
  start(canvasSide) {
    const { signal } = this.#listening;
    this.actions.send({ kind: "show", canvasPixels: canvasSide * devicePixelRatio, scale: devicePixelRatio });
    addEventListener("focus", () => this.actions.send({ kind: "gain_focus" }), { signal });
    addEventListener("blur", () => {
      this.work.board?.finish();
      this.actions.send({ kind: "lose_focus" });
    }, { signal });

    this.#heardAt = this.clock.read();
    this.#timer = setInterval(() => this.#tick(), 50);
    this.#tick();
  }

  stop() {
    clearInterval(this.#timer);
    this.#listening.abort();
  }

  /** @param {Page} page */
  follow(page) {
    this.#canKeep = Boolean(page.canKeep);
    setText(this.leave, say(this.#canKeep ? "keep_best" : "give_up"));
  }

  #tick() {
    const now = this.clock.read();
    const left = this.limit - now;
    if (this.limit > 0 && left < 0) {
      this.stop();
      this.work.board?.finish();
      this.actions.ask({ kind: "tick" });
      return;
    }

    if (now - this.#heardAt > HEARTBEAT) {
      this.#heardAt = now;
      this.actions.send({ kind: "tick" });
    }
    if (this.limit > 0) {
      const isUrgent = left <= this.warnAt;
      setText(this.#countdown, say("trial.left", { seconds: Math.ceil(left / 1000) }));
      setText(this.#warning, isUrgent ? say("trial.warning") : "");
      this.#countdown.classList.toggle("urgent", isUrgent);
    }
  }
}
