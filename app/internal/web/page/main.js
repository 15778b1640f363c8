// Shows the pages that the server sends, and hands it the participant's acts. The rules are all the server's.

/** @import {Act, Actions, PageID, Screen, View} from "./types.js" */
import { Clock } from "./clock.js";
import { codeButton } from "./codeform.js";
import { device } from "./device.js";
import { button, make, paragraphs } from "./dom.js";
import { forget, isPersonalLink, recall, remember } from "./memory.js";
import { column, textPage, wayOut } from "./textpage.js";
import { ELSEWHERE, postOnce, Refusal, UNKNOWN, Wire } from "./wire.js";
import { say, useWords } from "./words.js";
import { largestCanvas, workPage } from "./work.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));

/** @type {(a?: PageID, b?: PageID) => boolean} */
const isSamePage = (a, b) => a?.kind === b?.kind && a?.trial === b?.trial && a?.try === b?.try;

/** Resolves just before the next frame is drawn, which a hidden tab puts off. */
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

class Participant {
  #memory = recall();
  #wire = new Wire(this.#memory);
  #clock = new Clock();
  /** @type {Screen | undefined} */
  #screen;
  #offset = 0;
  /** Set from an act that may turn the page until it is answered. */
  #isAsking = false;
  /** Set while a trial is hidden, until it can be taken up again. */
  #isInterrupted = false;

  constructor() {
    this.#wire.onLost = () => this.#interrupt();
    this.#wire.onRefused = (error) => this.#refused(error);
    addEventListener("pagehide", () => {
      this.#screen?.close?.();
      if (!this.#wire.isIdle) {
        remember(this.#memory);
      }
    });
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /** Hands in what an earlier load of the page could not, and then asks for the session. */
  async start() {
    const onRefused = this.#wire.onRefused;
    this.#wire.onRefused = () => {};
    await this.#wire.flush();

    this.#wire.onRefused = onRefused;
    this.#wire.onAnswer = (view) => this.#answered(view);
    await this.#open({});
  }

  /** @param {{claim?: boolean}} request */
  async #open(request) {
    try {
      await this.#adopt(await this.#wire.post("open", { device: device(), ...request }));
    } catch (error) {
      if (!(error instanceof Refusal && error.status === UNKNOWN && this.#memory.token)) {
        throw error;
      }
      forget(this.#memory); // the session has moved to another browser, or has been erased
      await this.#open(request);
    }
  }

  /**
   * Takes the answer to a request at the door, which may give this tab the session.
   * @param {View} view
   */
  async #adopt(view) {
    const memory = this.#memory;
    if (view.words) {
      useWords(view.language ?? "en", view.words);
      this.#offset = view.offset ?? 0;
    }
    memory.token = view.token ?? memory.token;
    if (view.tab) {
      Object.assign(memory, { tab: view.tab, batch: 0, sending: [], waiting: [] });
      remember(memory);
    }
    if (memory.canvasSide && memory.canvasSide > largestCanvas(this.#offset)) {
      memory.canvasSide = undefined; // the window is smaller than it was
    }

    this.#isInterrupted = false;
    await this.#show(view);
  }

  /** @param {View} view */
  async #answered(view) {
    if (this.#isInterrupted) {
      return;
    }
    if (!isSamePage(view.page?.id, this.#memory.showing)) {
      await this.#show(view);
      return;
    }

    const wasAsked = this.#isAsking && this.#wire.isIdle;
    if (wasAsked) {
      this.#setAsking(false);
    }
    this.#uncover();
    if (view.page && this.#wire.isIdle) {
      this.#screen?.update?.(view.page, wasAsked);
    }
  }

  /** @param {unknown} error */
  #refused(error) {
    const status = error instanceof Refusal ? error.status : 0;
    this.#isInterrupted = false;
    if (status === ELSEWHERE) {
      void this.#show({ notice: "elsewhere" });
    } else if (status === UNKNOWN) {
      forget(this.#memory);
      void this.#show({ notice: "withdrawn" });
    } else {
      void this.#open({});
    }
  }

  /** Hides the page while the server is away. A trial's clock stops, and the trial is taken up again afterwards. */
  async #interrupt() {
    cover.replaceChildren(...paragraphs(say("web.offline") || "…"));
    cover.hidden = false;
    main.inert = true;
    const { showing } = this.#memory;
    if (showing?.kind !== "trial" || !this.#screen || this.#isInterrupted) {
      return;
    }

    this.#isInterrupted = true;
    this.#clock.stop();
    this.#screen.close?.();
    this.#actionsOn(showing).note({ kind: "tick" });
    await this.#wire.flush();
    if (this.#isInterrupted) {
      await this.#open({});
    }
  }

  #uncover() {
    cover.hidden = true;
    main.inert = false;
  }

  /** @param {boolean} isAsking */
  #setAsking(isAsking) {
    this.#isAsking = isAsking;
    main.setAttribute("aria-busy", String(isAsking));
    main.style.pointerEvents = isAsking ? "none" : "";
  }

  /** @type {(page: PageID) => Actions} */
  #actionsOn = (page) => {
    /** @type {(act: Act) => void} */
    const note = (act) => {
      if (isSamePage(page, this.#memory.showing)) {
        this.#wire.add({ ...act, page, ms: Math.round(10 * this.#clock.read()) / 10 });
      }
    };
    /** @type {(act: Act) => void} */
    const send = (act) => {
      note(act);
      void this.#wire.flush();
    };
    /** @type {(act: Act) => void} */
    const ask = (act) => {
      if (this.#isAsking && act.kind !== "tick") {
        return;
      }
      this.#setAsking(true);
      if (page.kind === "consent") {
        void this.#consent({ ...act, page, ms: this.#clock.read() });
      } else {
        send(act);
      }
    };
    return { note, send, ask };
  };

  /** @param {Act} act */
  async #consent(act) {
    remember(this.#memory); // the answer may be lost after the consent is stored
    const view = await this.#wire.post("consent", { device: device(), act });
    if (view.page?.id.kind === "consent") {
      await this.#answered(view);
    } else {
      await this.#adopt(view);
    }
  }

  /** @param {View} view */
  async #show(view) {
    const { page, stimulus = {} } = view;
    this.#memory.showing = undefined; // what the old page still does goes nowhere
    this.#screen?.close?.();
    this.#screen = undefined;
    this.#memory.showing = page?.id;

    const screen = await this.#screenOf(view);
    await nextFrame();
    this.#screen = screen;
    main.replaceChildren(screen.element);
    scrollTo(0, 0);
    this.#setAsking(false);
    this.#uncover();

    this.#clock.start(stimulus.elapsed ?? 0, page?.id.kind === "trial" ? () => this.#interrupt() : undefined);
    screen.shown?.();
  }

  /**
   * @param {View} view
   * @returns {Promise<Screen>}
   */
  async #screenOf({ notice = "", page, stimulus = {}, exit }) {
    if (!page) {
      const text = paragraphs(say(`web.${notice}.text`));
      const footer = notice === "withdrawn" ? [] : this.#footer(true);
      return column(say(`web.${notice}.title`), [...text, this.#wayOn(notice), this.#wayOut(notice, exit)], footer);
    }

    const actions = this.#actionsOn(page.id);
    if (page.id.kind === "trial" || page.id.kind === "lesson") {
      this.#memory.canvasSide ??= largestCanvas(this.#offset);
      return workPage(page, stimulus, this.#memory.canvasSide, actions, this.#clock);
    }

    const footer = this.#footer(page.id.kind === "consent");
    if (!page.buttons && !isPersonalLink) {
      footer.push(button(say("web.someone_else"), () => this.#startAnew(), "quiet"));
    }
    return textPage(page, exit, actions, footer);
  }

  /** @type {(notice: string) => HTMLElement | undefined} */
  #wayOn = (notice) => {
    const goOn = button(say(notice === "small_window" ? "web.check_again" : "continue"),
      () => this.#open({ claim: notice === "returning" }), "primary");
    const mayGoOn = ["returning", "elsewhere", "small_window"].includes(notice);
    return mayGoOn ? make("div", { class: "buttons" }, goOn) : undefined;
  };

  /** @type {(notice: string, exit: View["exit"]) => HTMLElement | undefined} */
  #wayOut = (notice, exit) => {
    const leave = wayOut(exit);
    if (notice === "small_window") { // most can mend that, so leaving is not the main thing to do
      leave?.prepend(make("p", {}, say("web.small_window.or_leave")));
      leave?.querySelector("a")?.classList.remove("primary");
    }
    return leave;
  };

  /** @param {boolean} mayResume */
  #footer(mayResume) {
    const withdraw = codeButton("withdraw", async (code) => {
      await postOnce("withdraw", { code });
      await this.#show({ notice: "withdrawn" });
    });
    const resume = codeButton("resume", async (code) => {
      await this.#adopt(await postOnce("open", { query: location.search, device: device(), claim: true, code }));
    });
    return mayResume ? [resume, withdraw] : [withdraw];
  }

  #startAnew() {
    forget(this.#memory);
    void this.#open({});
  }
}

void new Participant().start();
