// What this browser keeps of its participant, so that a reload goes on where it was.

/** @import {Act, PageID} from "./types.js" */

/**
 * @typedef {object} Memory
 * @property {string} token
 * @property {number} tab 0 until the consent
 * @property {number} batch the number of the last one that was started
 * @property {PageID} [showing]
 * @property {Act[]} sending that batch, until it is acknowledged
 * @property {Act[]} waiting
 * @property {number} [canvasSide]
 */

/** Two people who use one browser have a memory each, if their links tell them apart. */
function keyOfThisLink() {
  const query = new URLSearchParams(location.search);
  const person = ["key", "PROLIFIC_PID", "workerId", "survey_code"].map((name) => query.get(name) ?? "");
  return ["tangram", location.pathname, ...person].join(" ").trim();
}

/** Whether the link names a person. */
export const isPersonalLink = keyOfThisLink() !== `tangram ${location.pathname}`;

/** @returns {Memory} */
const blank = () => ({ token: "", tab: 0, batch: 0, sending: [], waiting: [] });

/** @returns {Memory} */
export function recall() {
  try {
    return { ...blank(), ...JSON.parse(localStorage.getItem(keyOfThisLink()) ?? "{}") };
  } catch {
    return blank();
  }
}

/** @param {Memory} memory */
export function remember(memory) {
  try {
    localStorage.setItem(keyOfThisLink(), JSON.stringify(memory));
  } catch {
    // Without storage the study still runs, and the participant's code brings them back after a reload.
  }
}

/** @param {Memory} memory */
export function forget(memory) {
  Object.assign(memory, blank(), { showing: undefined, canvasSide: undefined });
  try {
    localStorage.removeItem(keyOfThisLink());
  } catch {
    // There was no storage to keep it in.
  }
}
