// The keys of a board, which are those of the window's.

/** @import {Point} from "./types.js" */
/** @import {Board} from "./board.js" */
import { mul } from "./geometry.js";

/** @type {Record<string, Point | undefined>} */
const arrows = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

/**
 * Listens within an element, so that the keys also work while one of the page's buttons has the focus.
 * @param {HTMLElement} within
 * @param {Board} board
 */
export function listenToKeys(within, board) {
  within.addEventListener("keydown", (event) => {
    const pressesButton = ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement;
    const command = event.ctrlKey || event.metaKey ? withControl(board, event) : bare(board, event);
    if (command && !pressesButton && !event.altKey) {
      event.preventDefault();
      board.input = "keys";
      command();
    }
  });
  within.addEventListener("focusout", () => { board.isSpaceHeld = false; });
  within.addEventListener("keyup", (event) => {
    if (event.key === " ") {
      board.isSpaceHeld = false;
    }
    if (!board.isDragging) {
      board.finish();
    }
  });
}

/**
 * A keyboard without Latin letters has each command where an English one has its letter.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const isOtherScript = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (isOtherScript ? code.slice(3) : key).toLowerCase();
}

/** @type {(board: Board, event: KeyboardEvent) => (() => void) | undefined} */
function withControl(board, event) {
  const towards = arrows[event.key];
  if (towards) {
    return () => board.pan(mul(towards, 0.1));
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    z: () => board.travel(event.shiftKey ? "redo" : "undo"),
    y: () => board.travel("redo"),
  };
  return commands[nameOf(event)];
}

/** @type {(board: Board, event: KeyboardEvent) => (() => void) | undefined} */
function bare(board, event) {
  const isFine = event.shiftKey;
  const towards = arrows[event.key];
  if (towards) {
    return () => board.nudge(mul(towards, isFine ? 0.01 : 0.1));
  }
  if (/^[1-9]$/.test(event.key)) {
    return () => board.select(Number(event.key) - 1);
  }

  const growth = isFine ? 1.004 : 1.04;
  const { selected, board: { length } } = board.editor;
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    "q": () => board.turn(-1, isFine),
    "e": () => board.turn(1, isFine),
    "f": () => board.flip(),
    "z": () => board.grow(1 / growth),
    "x": () => board.grow(growth),
    ".": () => board.select((selected + 1) % length),
    ",": () => board.select((Math.max(selected, 0) - 1 + length) % length),
    "enter": () => board.settle(),
    " ": () => { board.isSpaceHeld = true; },
    "escape": () => board.cancel(),
    "delete": () => board.putBack(),
    "backspace": () => board.putBack(),
    "+": () => board.zoom(1.25),
    "=": () => board.zoom(1.25),
    "-": () => board.zoom(0.8),
    "0": () => board.changeView((view) => view.fit()),
  };
  return commands[nameOf(event)];
}
