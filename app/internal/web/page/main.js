// Shows the pages that the server sends, and hands it the participant's acts. The rules are all the server's.

/** @import {Act, Actions, PageID, Screen, View} from "./types.js" */
/** @import {Door} from "./notices.js" */
import { Clock } from "./clock.js";
import { device } from "./device.js";
import { forget, recall, remember } from "./memory.js";
import { Cover, linksUnder, noticePage } from "./notices.js";
import { textPage } from "./textpage.js";
import { ELSEWHERE, statusOf, UNKNOWN, Wire } from "./wire.js";
import { useWords } from "./words.js";
import { largestCanvas, workPage } from "./work.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {(a?: PageID, b?: PageID) => boolean} */
const isSamePage = (a, b) => a?.kind === b?.kind && a?.trial === b?.trial && a?.try === b?.try;

/** Resolves just before the next frame is drawn, which a hidden tab puts off. */
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

class Participant {
  #memory = recall();
  #wire = new Wire(this.#memory);
  #clock = new Clock();
  #cover = new Cover(main);
  /** @type {Screen | undefined} */
  #screen;
  /** @type {View | undefined} the last one that was to be shown */
  #latest;
  #offset = 0;
  /** Set from an act that may turn the page until it is answered. */
  #isAsking = false;
  /** Set while a trial is hidden, until it can be taken up again. */
  #isInterrupted = false;

  /** @type {Door} */
  #door = {
    goOn: (notice) => this.#isAsking || this.#open({ claim: notice !== "small_window" }),
    enter: (view) => this.#adopt(view),
    startAnew: () => {
      forget(this.#memory);
      location.reload();
    },
  };

  /** Hands in what an earlier load of the page could not, and then asks for the session. */
  async start() {
    addEventListener("pagehide", () => this.#leave());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    this.#wire.onLost = () => this.#interrupt();
    await this.#wire.flush();

    this.#wire.onRefused = (error) => this.#refused(error);
    this.#wire.onAnswer = (view) => this.#answered(view);
    await this.#open({});
  }

  /** Keeps what is not yet acknowledged for the next load of the page. */
  #leave() {
    this.#stopTrial();
    if (!this.#wire.isIdle) {
      remember(this.#memory);
    }
  }

  /** Ends any gesture of the trial on show, and notes its time. It returns false if no trial was running. */
  #stopTrial() {
    const { showing } = this.#memory;
    if (showing?.kind !== "trial" || !this.#screen || this.#isInterrupted) {
      return false;
    }

    this.#isInterrupted = true;
    this.#clock.stop();
    this.#screen.close?.();
    this.#actionsOn(showing).note({ kind: "tick" });
    return true;
  }

  /** Hides the page while the server is away. A trial's clock stops, and the trial is taken up again afterwards. */
  async #interrupt() {
    this.#cover.show();
    if (!this.#stopTrial()) {
      return;
    }
    await this.#wire.flush();
    if (this.#isInterrupted) {
      await this.#open({});
    }
  }

  /** @param {{claim?: boolean}} request */
  async #open(request) {
    const wasUnderWay = this.#latest !== undefined && this.#memory.tab > 0;
    this.#closeScreen();
    this.#setAsking(true);

    const view = await this.#requestSession(request);
    const isStranger = view.page?.id.kind === "consent";
    if (isStranger) {
      forget(this.#memory);
    }
    // Someone whose session has left this browser must not be led to begin a second time.
    await this.#adopt(isStranger && wasUnderWay ? { notice: "gone" } : view);
  }

  /**
   * @param {{claim?: boolean}} request
   * @returns {Promise<View>}
   */
  async #requestSession(request) {
    try {
      return await this.#wire.post("open", { device: device(), ...request });
    } catch (error) {
      if (statusOf(error) !== UNKNOWN || !this.#memory.token) {
        throw error;
      }
      forget(this.#memory); // the session has moved to another browser, or has been erased
      return this.#requestSession(request);
    }
  }

  /**
   * Takes the answer to a request to enter the study, which may give this tab the session.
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
    this.#cover.hide();
    if (view.page && this.#wire.isIdle) {
      this.#screen?.update?.(view.page, wasAsked);
    }
  }

  /** @param {unknown} error */
  #refused(error) {
    this.#isInterrupted = false;
    if (statusOf(error) === ELSEWHERE) {
      void this.#show({ notice: "elsewhere" });
    } else {
      void this.#open({});
    }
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
        this.#consent({ ...act, page, ms: this.#clock.read() }).catch((error) => this.#refused(error));
      } else {
        send(act);
      }
    };
    return { note, send, ask };
  };

  /** @param {Act} act */
  async #consent(act) {
    if (recall().tab > 0) { // they have agreed in another tab since this one was opened
      location.reload();
      return;
    }

    remember(this.#memory); // the answer may be lost after the consent is stored
    const view = await this.#wire.post("consent", { device: device(), act });
    if (view.page?.id.kind === "consent") {
      await this.#answered(view);
    } else {
      await this.#adopt(view);
    }
  }

  #closeScreen() {
    this.#memory.showing = undefined; // what the old page still does goes nowhere
    this.#screen?.close?.();
    this.#screen = undefined;
  }

  /** @param {View} view */
  async #show(view) {
    const { page, stimulus = {} } = view;
    this.#closeScreen();
    this.#memory.showing = page?.id;
    this.#latest = view;

    const screen = await this.#screenOf(view);
    await nextFrame();
    if (this.#latest !== view) {
      return;
    }

    this.#screen = screen;
    main.replaceChildren(screen.element);
    main.dataset.page = page ? `${page.id.kind} ${page.id.trial} ${page.id.try}` : view.notice;
    scrollTo(0, 0);
    this.#setAsking(false);
    this.#cover.hide();

    this.#clock.start(stimulus.elapsed ?? 0, page?.id.kind === "trial" ? () => this.#interrupt() : undefined);
    screen.shown?.();
  }

  /**
   * @param {View} view
   * @returns {Promise<Screen>}
   */
  async #screenOf({ notice = "", page, stimulus = {}, exit }) {
    if (!page) {
      return noticePage(notice, exit, this.#door);
    }
    const actions = this.#actionsOn(page.id);
    if (page.id.kind !== "trial" && page.id.kind !== "lesson") {
      return textPage(page, exit, actions, linksUnder(page, this.#door));
    }

    // The canvas keeps its first size, unless the window has become too small for that.
    const largest = largestCanvas(this.#offset);
    this.#memory.canvasSide ??= largest;
    return workPage(page, stimulus, Math.min(this.#memory.canvasSide, largest), actions, this.#clock);
  }
}

void new Participant().start();
