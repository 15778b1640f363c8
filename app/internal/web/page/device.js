// What the participant takes part on, in a few plain words. Nothing here could single a person out.

/** @import {Setup} from "./types.js" */

let lastPointer = "";
let pointerMoves = 0;
addEventListener("pointerdown", (event) => { lastPointer = event.pointerType; }, true);
addEventListener("pointermove", () => { pointerMoves++; }, true);

/** Returns how often the pointer has moved since the last call. */
export function takePointerMoves() {
  const count = pointerMoves;
  pointerMoves = 0;
  return count;
}

/** @type {(names: [RegExp, string][]) => string} */
const nameInAgent = (names) => names.find(([pattern]) => pattern.test(navigator.userAgent))?.[1] ?? "other";

function systemName() {
  const system = nameInAgent([
    [/Android/, "Android"], [/iPhone|iPad/, "iOS"], [/CrOS/, "ChromeOS"],
    [/Windows/, "Windows"], [/Mac OS/, "macOS"], [/Linux/, "Linux"],
  ]);
  return system === "macOS" && navigator.maxTouchPoints > 1 ? "iOS" : system; // an iPad says that it is a Mac
}

/** What the server admits by. */
export function device() {
  const isTouchOnly = matchMedia("(pointer: coarse)").matches && !matchMedia("(any-hover: hover)").matches;
  let kind = "computer";
  if (isTouchOnly || ["Android", "iOS"].includes(systemName())) {
    kind = Math.min(screen.width, screen.height) < 600 ? "phone" : "tablet";
  }
  return { kind, width: innerWidth, height: innerHeight };
}

/**
 * A browser cannot tell a trackpad from a mouse.
 * @returns {Setup}
 */
export function setup() {
  return {
    system: systemName(),
    browser: nameInAgent([
      [/Edg/, "Edge"], [/Firefox|FxiOS/, "Firefox"], [/Chrom|CriOS/, "Chrome"], [/Safari/, "Safari"],
    ]),
    pointer: lastPointer === "mouse" ? "mouse or trackpad" : lastPointer || "keys",
    width: Math.round(screen.width * devicePixelRatio),
    height: Math.round(screen.height * devicePixelRatio),
    scale: devicePixelRatio,
    driven: navigator.webdriver === true,
  };
}
