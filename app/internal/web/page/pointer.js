// The mouse, the trackpad, a finger or a pen on a board, as in widgets/board_input.go.

/** @import {Point, Slot} from "./types.js" */
/** @import {Board} from "./board.js" */
import { add, ANGLE, areaOf, clamp, contains, cornersOf, degreesOf, distance, POS, SIZE, sub } from "./geometry.js";
import { snapMove, snapResize, snapTurn } from "./snap.js";
import { HANDLE_RADIUS } from "./viewport.js";

/** @typedef {"move" | "rotate" | "resize" | "pan" | "none"} DragKind */
/** @typedef {{kind: DragKind, pointer: number, pressedAt: Point, from: Point, piece?: Slot, hasMoved: boolean}} Drag */

// Distances on the screen, in CSS pixels.
const SNAP_REACH = 11;
const CLICK_SLACK = 2;
const FINGER_SLACK = 8;

export class Pointer {
  /** Called when a piece is pressed. */
  onGrabbed = () => {};
  /** @type {Drag | undefined} */
  #drag;
  /** Notches of the wheel that are not yet steps. */
  #wheel = 0;
  /** The index of the piece that the last click chose in the tray, or -1. */
  #picked = -1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Board} board
   * @param {boolean} hasPieces false for the target's canvas, which can only be zoomed and panned
   */
  constructor(canvas, board, hasPieces) {
    this.canvas = canvas;
    this.board = board;
    this.hasPieces = hasPieces;

    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", () => board.finish());
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    // Else Chromium takes a quick drag for a fling, and the next tap on a button only stops that.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @type {(event: MouseEvent) => Point} */
  #placeOf = (event) => {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  /**
   * Returns the topmost piece at a place on the screen, or -1. The selected piece is on top.
   * @param {Point} at
   */
  #pieceAt(at) {
    const { editor, viewport } = this.board;
    const isHit = editor.board.map((slot) => !slot.in_tray && contains(cornersOf(slot), viewport.toCanvas(at)));
    return isHit[editor.selected] ? editor.selected : isHit.lastIndexOf(true);
  }

  /**
   * Returns what a press would grab.
   * @param {Point} at
   * @param {number} slack how much larger the handles count beside the piece; on it, a small one could not be moved
   * @returns {[DragKind, number]}
   */
  #hit(at, slack) {
    const { editor, viewport } = this.board;
    if (!this.hasPieces) {
      return ["pan", -1];
    }
    if (at[0] > viewport.area) {
      const index = editor.board.findIndex((slot, i) => {
        const { top, height } = viewport.trayCell(i, editor.board.length);
        return slot.in_tray && at[1] >= top && at[1] <= top + height;
      });
      return [index < 0 ? "none" : "move", index];
    }

    if (editor.piece && !editor.piece.in_tray) {
      const { turn, size } = viewport.handles(editor.piece);
      const reach = HANDLE_RADIUS + (this.#pieceAt(at) === editor.selected ? 0 : slack);
      if (editor.allows(ANGLE) && distance(turn, at) < reach + 5) {
        return ["rotate", editor.selected];
      }
      if (editor.allows(SIZE) && distance(size, at) < reach + 3) {
        return ["resize", editor.selected];
      }
    }

    const index = this.#pieceAt(at);
    if (index < 0) {
      return ["pan", -1];
    }
    if (editor.allows(POS)) {
      return ["move", index];
    }
    return [editor.allows(ANGLE) ? "rotate" : "resize", index];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { board } = this;
    if (!event.isPrimary) {
      return;
    }
    const at = this.#placeOf(event);
    board.finish();
    board.input = event.pointerType;
    if (this.#placesFromTray(event, at)) {
      return;
    }

    const slack = event.pointerType === "touch" ? FINGER_SLACK : 0;
    const pans = event.button === 1 || board.isSpaceHeld;
    const [kind, index] = pans ? /** @type {const} */ (["pan", -1]) : this.#hit(at, slack);
    if (kind !== "pan") {
      board.select(index);
    }
    if (index >= 0) {
      this.onGrabbed();
    }
    if (event.button !== 2) {
      this.#startDrag(event, kind, at);
    } else if (index >= 0) {
      board.flip();
    }
  }

  /**
   * A piece that was clicked in the tray goes to where the board is pressed next, and can be dragged on from there.
   * @param {PointerEvent} event
   * @param {Point} at
   */
  #placesFromTray(event, at) {
    const { editor, viewport } = this.board;
    const isPicked = editor.piece?.in_tray && editor.selected === this.#picked;
    this.#picked = -1;
    if (!isPicked || event.button !== 0 || at[0] > viewport.area) {
      return false;
    }

    this.onGrabbed();
    const drag = this.#startDrag(event, "move", at);
    this.#follow(drag, at, event);
    return true;
  }

  /**
   * @param {PointerEvent} event
   * @param {DragKind} kind
   * @param {Point} at
   */
  #startDrag(event, kind, at) {
    const { piece } = this.board.editor;
    // A piece comes out of the tray centred on the pointer.
    const from = kind === "move" && piece?.in_tray ? piece.pos : this.board.viewport.toCanvas(at);
    this.#drag = { kind, pointer: event.pointerId, pressedAt: at, from, piece, hasMoved: false };
    this.board.isDragging = true;
    this.canvas.setPointerCapture(event.pointerId);
    return this.#drag;
  }

  /** @param {PointerEvent} event */
  #dragOf(event) {
    return this.board.isDragging && this.#drag?.pointer === event.pointerId ? this.#drag : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const at = this.#placeOf(event);
    const drag = this.#dragOf(event);
    if (!drag) {
      this.canvas.style.cursor = this.#hit(at, 0)[1] >= 0 ? "pointer" : "";
      return;
    }

    const slack = drag.piece?.in_tray ? FINGER_SLACK : CLICK_SLACK;
    drag.hasMoved ||= distance(at, drag.pressedAt) > slack;
    if (drag.hasMoved) {
      this.#follow(drag, at, event);
    }
  }

  /**
   * @param {Drag} drag
   * @param {Point} onScreen
   * @param {MouseEvent} keys
   */
  #follow({ kind, from, piece: grabbed }, onScreen, keys) {
    const { board } = this;
    const at = board.viewport.toCanvas(onScreen);
    const reach = SNAP_REACH / board.viewport.scale;
    const guides = keys.ctrlKey || keys.metaKey ? [] : board.guides();

    if (kind === "pan") {
      board.changeView((view) => view.lookAt(add(view.centre, sub(from, at))));
    } else if (grabbed && kind === "move") {
      board.adjust(kind, POS, (piece) => snapMove(guides, { ...piece, pos: add(grabbed.pos, sub(at, from)) }, reach));
    } else if (grabbed && kind === "rotate") {
      board.adjust(kind, ANGLE, (piece) => {
        const { step } = board.aids;
        const free = grabbed.angle + degreesOf(sub(at, piece.pos)) - degreesOf(sub(from, piece.pos));
        const angle = step > 0 && !keys.shiftKey ? step * Math.round(free / step) : free;
        return { ...piece, angle: (snapTurn(guides, { ...piece, angle }, 3).angle + 720) % 360 };
      });
    } else if (grabbed && kind === "resize") {
      board.adjust(kind, SIZE, (piece) => {
        // The grabbed point follows the pointer. The floor keeps a grab near the centre from being too keen.
        const grabbedAt = distance(from, piece.pos);
        const lever = Math.max(grabbedAt / grabbed.size, 0.4);
        const size = grabbed.size + (distance(at, piece.pos) - grabbedAt) / lever;
        return snapResize(guides, { ...piece, size }, reach / 2);
      });
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const { board } = this;
    const drag = this.#dragOf(event);
    if (!drag) {
      return;
    }
    this.#drag = undefined;

    if (drag.kind === "move" && drag.hasMoved && this.#placeOf(event)[0] > board.viewport.area) {
      board.editor.putBack();
    } else if (drag.kind === "move" && !drag.hasMoved && board.editor.piece?.in_tray) {
      this.#picked = board.editor.selected;
    } else if (drag.kind === "pan" && !drag.hasMoved && this.hasPieces && !board.isSpaceHeld) {
      board.select(-1);
    }
    board.finish();
    board.onChanged();
  }

  /**
   * The wheel turns the piece under the pointer, and elsewhere it zooms.
   * @param {WheelEvent} event
   */
  #scroll(event) {
    event.preventDefault();
    const { board } = this;
    const { editor } = board;
    const onScreen = this.#placeOf(event);
    const at = board.viewport.toCanvas(onScreen);
    if (this.hasPieces && this.#pieceAt(onScreen) >= 0 && !board.isDragging && !board.action) {
      board.select(this.#pieceAt(onScreen));
    }

    // A turning piece can leave the pointer, so anywhere within its sweep counts.
    const { piece } = editor;
    const isOnPiece = this.hasPieces && piece && !piece.in_tray &&
      distance(at, piece.pos) < 1.1 * Math.sqrt(areaOf(piece));
    if (!isOnPiece || !editor.allows(ANGLE) || event.ctrlKey || event.metaKey) {
      board.changeView((view) => view.zoomAbout(at, 1.15 ** notchesOf(event)));
      return;
    }

    this.#wheel += notchesOf(event);
    const steps = Math.trunc(this.#wheel * 1.001); // parts of a notch may add up to just under one
    if (steps !== 0) {
      this.#wheel -= steps;
      board.input = "mouse";
      board.turn(-steps, event.shiftKey);
    }
  }
}

/**
 * Counts upwards. A wheel's notch is some 100 pixels or 3 lines, and a trackpad sends small parts of one.
 * @param {WheelEvent} event
 */
function notchesOf(event) {
  const scrolled = -(event.deltaY + event.deltaX); // Shift turns one into the other
  const notches = scrolled / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
  return Math.abs(notches) < 0.5 ? notches : Math.sign(notches) * clamp(Math.round(Math.abs(notches)), 1, 2);
}
