// What is shown in place of the study: a notice, the cover while the server is away, and the links under a page.

/** @import {Exit, Screen, View} from "./types.js" */
import { codeButton } from "./codeform.js";
import { device } from "./device.js";
import { button, make, paragraphs } from "./dom.js";
import { isPersonalLink } from "./memory.js";
import { column, wayOut } from "./textpage.js";
import { postOnce } from "./wire.js";
import { say } from "./words.js";

/**
 * What a notice or a link can do.
 * @typedef {object} Door
 * @property {(notice: string) => void} goOn asks for the session again
 * @property {(view: View) => void} enter
 * @property {() => void} startAnew forgets this browser's participant
 */

/** @type {(notice: string, exit: Exit | undefined, door: Door) => Screen} */
export function noticePage(notice, exit, door) {
  const parts = [...paragraphs(say(`web.${notice}.text`)), wayOn(notice, door), wayOutOf(notice, exit)];
  const links = notice === "withdrawn" ? [] : [resumeLink(door), withdrawLink(door)];
  if (notice === "gone") {
    links.push(...anewLinks(door));
  }
  return column(say(`web.${notice}.title`), parts, links);
}

/** @type {(notice: string, door: Door) => HTMLElement | undefined} */
function wayOn(notice, door) {
  if (!["returning", "elsewhere", "small_window"].includes(notice)) {
    return undefined;
  }
  const label = say(notice === "small_window" ? "web.check_again" : "continue");
  return make("div", { class: "buttons" }, button(label, () => door.goOn(notice), "primary"));
}

/** @type {(notice: string, exit: Exit | undefined) => HTMLElement | undefined} */
function wayOutOf(notice, exit) {
  const leave = wayOut(exit);
  if (notice === "small_window") { // most can mend that, so leaving is not the main thing to do
    leave?.prepend(make("p", {}, say("web.small_window.or_leave")));
    leave?.querySelector("a")?.classList.remove("primary");
  }
  return leave;
}

/** @type {(page: NonNullable<View["page"]>, door: Door) => HTMLElement[]} */
export function linksUnder(page, door) {
  if (page.id.kind === "consent") {
    return [resumeLink(door), withdrawLink(door)];
  }
  const isLast = !page.buttons;
  const links = page.id.kind === "declined" ? [] : [withdrawLink(door)];
  return isLast ? [...links, ...anewLinks(door)] : links;
}

/** @param {Door} door */
function withdrawLink(door) {
  return codeButton("withdraw", door.enter, async (code) => {
    await postOnce("withdraw", { code });
    return { notice: "withdrawn" };
  });
}

/** @param {Door} door */
function resumeLink(door) {
  return codeButton("resume", door.enter,
    (code) => postOnce("open", { query: location.search, device: device(), claim: true, code }));
}

/** @param {Door} door */
const anewLinks = (door) => (isPersonalLink ? [] : [button(say("web.someone_else"), door.startAnew, "quiet")]);

/** Hides the page, so that nobody can study a trial while its clock stands still. */
export class Cover {
  #element = /** @type {HTMLElement} */ (document.getElementById("cover"));
  /** @type {Element | null} */
  #focused = null;

  /** @param {HTMLElement} main */
  constructor(main) {
    this.main = main;
  }

  show() {
    if (!this.#element.hidden) {
      return;
    }
    this.#focused = document.activeElement;
    this.#element.replaceChildren(...paragraphs(say("web.offline") || "…"));
    this.#element.hidden = false;
    this.main.inert = true;
  }

  hide() {
    if (this.#element.hidden) {
      return;
    }
    this.#element.hidden = true;
    this.main.inert = false;
    if (this.#focused instanceof HTMLElement) {
      this.#focused.focus({ preventScroll: true });
    }
  }
}
