// The time on a page, by the browser's monotonic clock.

/** A trial's clock is read several times a second, so a longer gap than this, in milliseconds, is a sleep. */
const LONGEST_GAP = 5000;

export class Clock {
  #zero = performance.now();
  #reading = 0;
  #readAt = Date.now();
  #isStopped = false;
  /** @type {(() => void) | undefined} */
  #onSleep;

  /**
   * @param {number} from milliseconds that have passed already
   * @param {() => void} [onSleep] if it is given, the clock stops at a sleep, without counting it
   */
  start(from, onSleep) {
    this.#zero = performance.now() - from;
    this.#reading = from;
    this.#readAt = Date.now();
    this.#isStopped = false;
    this.#onSleep = onSleep;
  }

  stop() {
    this.read();
    this.#isStopped = true;
  }

  /** Returns milliseconds. Some systems halt the monotonic clock in a sleep, so the time of day tells of one. */
  read() {
    if (this.#isStopped) {
      return this.#reading;
    }
    if (this.#onSleep && Date.now() - this.#readAt > LONGEST_GAP) {
      this.#isStopped = true;
      queueMicrotask(this.#onSleep);
      return this.#reading;
    }

    this.#readAt = Date.now();
    this.#reading = performance.now() - this.#zero;
    return this.#reading;
  }
}
