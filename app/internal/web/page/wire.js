// Talks to the server. Every request is safe to repeat, and is repeated until it is answered.

/** @import {Act, View} from "./types.js" */
/** @import {Memory} from "./memory.js" */
import { remember } from "./memory.js";

/** An answer that repeating would not change. */
class Refusal extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`the server answered ${status}`);
    this.status = status;
  }
}

export const UNKNOWN = 404, ELSEWHERE = 409, TOO_FAST = 429;

/** @type {(error: unknown) => number} the status of a refusal, and else 0 */
export const statusOf = (error) => (error instanceof Refusal ? error.status : 0);

/** A request counts as lost when it has taken so many milliseconds, and is sent again after longer still. */
const PATIENCE = 4000, GIVE_UP = 45_000;
const MOST_ACTS = 1000;

/**
 * Sends a request once.
 * @param {string} route
 * @param {object} request
 * @returns {Promise<View>}
 */
export async function postOnce(route, request) {
  const giveUp = new AbortController(); // Safari 15 has no AbortSignal.timeout
  setTimeout(() => giveUp.abort(), GIVE_UP);

  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal: giveUp.signal,
  });
  if (!response.ok) {
    // A proxy's own "not found" is a server that is away, and no word on the participant.
    const isOurs = response.headers.get("X-Robots-Tag") === "noindex";
    throw new Refusal(isOurs ? response.status : 503);
  }
  return response.json();
}

/** @type {(error: unknown) => boolean} */
const mayPass = (error) => !(error instanceof Refusal) || error.status >= 500 || [408, TOO_FAST].includes(error.status);

export class Wire {
  /** Called when the server has not answered for a while. */
  onLost = () => {};
  /** @type {(view: View) => Promise<void>} called for each batch that is acknowledged */
  onAnswer = async () => {};
  /** @type {(error: unknown) => void} */
  onRefused = () => {};

  /** @type {Promise<void> | undefined} */
  #sending;

  /** @param {Memory} memory */
  constructor(memory) {
    this.memory = memory;
  }

  /**
   * Repeats a request until it is answered or refused.
   * @param {string} route
   * @param {object} request
   * @returns {Promise<View>}
   */
  async post(route, request) {
    const lost = setTimeout(() => this.onLost(), PATIENCE);
    try {
      for (let wait = 250; ; wait = Math.min(2 * wait, 3000)) {
        try {
          return await postOnce(route, { token: this.memory.token, query: location.search, ...request });
        } catch (error) {
          if (!mayPass(error)) {
            throw error;
          }
        }
        await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random())));
      }
    } finally {
      clearTimeout(lost);
    }
  }

  get isIdle() {
    return this.memory.sending.length + this.memory.waiting.length === 0;
  }

  /**
   * Keeps an act until the next `flush`.
   * @param {Act} act
   */
  add(act) {
    this.memory.waiting.push(act);
  }

  /** Sends what is waiting, a batch at a time. It resolves when all is acknowledged or refused. */
  flush() {
    if (this.isIdle) {
      return this.#sending ?? Promise.resolve();
    }
    remember(this.memory);
    this.#sending ??= this.#sendAll();
    return this.#sending;
  }

  async #sendAll() {
    const { memory } = this;
    try {
      while (!this.isIdle) {
        if (memory.sending.length === 0) {
          memory.sending = memory.waiting.splice(0, MOST_ACTS);
          memory.batch++;
          remember(memory);
        }
        const { tab, batch, showing, sending: acts } = memory;
        const view = await this.post("acts", { tab, batch, showing, acts });
        memory.sending = [];
        remember(memory);
        await this.onAnswer(view);
      }
    } catch (error) {
      memory.sending = [];
      memory.waiting = [];
      this.onRefused(error);
    } finally {
      this.#sending = undefined;
    }
  }
}
