// The state of a board, with undo by whole gestures, as in core/edit/editor.go.

/** @import {Gesture, Slot} from "./types.js" */
import { ANGLE, clamp, clampPoint, FLIP, POS, SIDE, SIZE } from "./geometry.js";

/** @type {(a: Slot, b: Slot) => boolean} */
export const isSameSlot = (a, b) => a.pos[0] === b.pos[0] && a.pos[1] === b.pos[1] && a.angle === b.angle &&
  a.size === b.size && a.flip === b.flip && !a.in_tray === !b.in_tray;

/** Changes gather until `finish` makes them one gesture. No slot is ever changed in place. */
export class Editor {
  /** @type {Slot[]} */
  board;
  /** The index of the selected piece, or -1. */
  selected = -1;
  /** @type {Slot[]} */
  #before;
  /** @type {Slot[][]} */
  #undos = [];
  /** @type {Slot[][]} */
  #redos = [];

  /**
   * @param {Slot[]} start
   * @param {number} free the fields that may be changed
   * @param {Gesture[]} history
   */
  constructor(start, free, history) {
    this.free = free;
    this.board = start;
    this.#before = start;
    history.forEach((gesture) => this.#record(gesture));
  }

  /** @param {number} field */
  allows(field) {
    return (this.free & field) === field;
  }

  /** @returns {Slot | undefined} the selected piece */
  get piece() {
    return this.board[this.selected];
  }

  /** @param {number} index */
  select(index) {
    this.selected = index < this.board.length ? index : -1;
  }

  /**
   * Returns a piece with the free fields of another.
   * @param {Slot} piece
   * @param {Slot} wanted
   * @returns {Slot}
   */
  withFree(piece, wanted) {
    return {
      type: piece.type,
      pos: this.allows(POS) ? wanted.pos : piece.pos,
      angle: this.allows(ANGLE) ? wanted.angle : piece.angle,
      size: this.allows(SIZE) ? wanted.size : piece.size,
      flip: this.allows(FLIP) ? wanted.flip : piece.flip,
    };
  }

  /**
   * Gives the selected piece the free fields of a pose, within their limits, and puts it on the board.
   * @param {Slot} pose
   */
  pose(pose) {
    const limited = { ...pose, pos: clampPoint(pose.pos, 0, SIDE), size: clamp(pose.size, 0.1, 20) };
    if (this.piece && [...limited.pos, limited.angle, limited.size].every(Number.isFinite)) {
      this.#replaceSelected(this.withFree(this.piece, limited));
    }
  }

  putBack() {
    if (this.piece && this.allows(POS)) {
      this.#replaceSelected({ ...this.piece, in_tray: true });
    }
  }

  /** Drops the changes since the last gesture. */
  cancel() {
    this.board = this.#before;
  }

  /**
   * @param {string} action
   * @returns {Gesture | undefined} nothing if nothing has changed
   */
  finish(action) {
    const isUnchanged = this.board.every((slot, i) => isSameSlot(slot, this.#before[i]));
    return isUnchanged ? undefined : this.#record({ action, board: this.board });
  }

  /** @param {"undo" | "redo"} action */
  travel(action) {
    const board = (action === "undo" ? this.#undos : this.#redos).at(-1);
    return board && this.#record({ action, board });
  }

  /** @param {Slot} slot */
  #replaceSelected(slot) {
    this.board = this.board.map((other, i) => (i === this.selected ? slot : other));
  }

  /** @param {Gesture} gesture */
  #record(gesture) {
    if (gesture.action === "undo") {
      this.#undos.pop();
      this.#redos.push(this.#before);
    } else {
      this.#undos.push(this.#before);
      this.#redos = gesture.action === "redo" ? this.#redos.slice(0, -1) : [];
    }

    this.#before = gesture.board;
    this.board = gesture.board;
    return gesture;
  }
}
