// What can be done to the pieces, as in widgets/board.go. The pointer and the keys call this, and paint.js draws it.

/** @import {Aids, Gesture, Point, Segment, Slot} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Viewport} from "./viewport.js" */
import { add, ANGLE, canonical, cornersOf, edgesOf, FLIP, mul, POS, SIDE, SIZE } from "./geometry.js";
import { snapMove, snapResize, snapTurn } from "./snap.js";

/** A run of like changes by a key or the wheel ends after so many milliseconds. */
const PAUSE = 400;

export class Board {
  /** Called whenever a piece or the selection changes, also within a gesture. */
  onChanged = () => {};
  /** @type {(gesture: Gesture) => void} */
  onGesture = () => {};
  onViewChanged = () => {};

  /** Set while a pointer is down. */
  isDragging = false;
  /** Makes a drag pan. */
  isSpaceHeld = false;
  /** What the last change was made with: mouse, touch, pen or keys. */
  input = "";
  /** The action of the gesture in progress, or "". */
  action = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * @param {Editor} editor
   * @param {Viewport} viewport
   * @param {Aids} aids
   * @param {Segment[]} outline the silhouette's edges, if pieces snap to them
   */
  constructor(editor, viewport, aids, outline) {
    this.editor = editor;
    this.viewport = viewport;
    this.aids = aids;
    this.outline = outline;
  }

  /** @returns {Segment[]} what the selected piece may snap to */
  guides() {
    if (!this.aids.snapping) {
      return [];
    }
    const others = this.editor.board.filter((slot, i) => i !== this.editor.selected && !slot.in_tray);
    return [...this.outline, ...others.flatMap((slot) => edgesOf(cornersOf(slot)))];
  }

  /**
   * Changes the selected piece, if the field is free.
   * @param {string} action
   * @param {number} field
   * @param {(piece: Slot) => Slot} change
   */
  adjust(action, field, change) {
    const { piece } = this.editor;
    if (!piece || !this.editor.allows(field)) {
      return;
    }
    if (!this.isDragging && this.action !== action) {
      this.finish();
    }

    this.editor.pose(change(piece));
    this.action ||= action;
    this.onChanged();

    clearTimeout(this.#pause);
    if (!this.isDragging) {
      this.#pause = setTimeout(() => this.finish(), PAUSE);
    }
  }

  /** Ends the gesture in progress, if there is one. */
  finish() {
    const { action } = this;
    clearTimeout(this.#pause);
    this.isDragging = false;
    this.action = "";
    if (action) {
      this.#report(this.editor.finish(action));
    }
  }

  /** @param {Gesture | undefined} gesture */
  #report(gesture) {
    if (gesture) {
      this.onGesture(gesture);
    }
    this.onChanged();
  }

  /** @param {"undo" | "redo"} action */
  travel(action) {
    this.finish();
    this.#report(this.editor.travel(action));
  }

  /** Drops the gesture in progress, or else the selection. */
  cancel() {
    if (!this.action) {
      this.editor.select(-1);
    }
    this.editor.cancel();
    this.finish();
    this.onChanged();
  }

  /** @param {number} index */
  select(index) {
    this.finish();
    this.editor.select(index);
    this.onChanged();
  }

  /** @param {Point} by */
  nudge(by) {
    this.adjust("move", POS, (piece) => ({ ...piece, pos: add(piece.pos, by) }));
  }

  /**
   * Turns clockwise by so many steps, onto a multiple of the step. Without steps each is 5°, and a fine one 0.5°.
   * @param {number} steps
   * @param {boolean} isFine
   */
  turn(steps, isFine) {
    const { step } = this.aids;
    this.adjust("rotate", ANGLE, (piece) => {
      let angle = piece.angle + steps * (isFine ? 0.5 : 5);
      if (!isFine && step > 0) {
        const from = steps > 0 ? Math.floor(piece.angle / step + 1e-6) : Math.ceil(piece.angle / step - 1e-6);
        angle = step * (from + steps);
      }
      return { ...piece, angle: (angle + 3600) % 360 };
    });
  }

  /** @param {number} factor */
  grow(factor) {
    this.adjust("resize", SIZE, (piece) => ({ ...piece, size: piece.size * factor }));
  }

  /** Mirrors the selected piece left to right on the screen. */
  flip() {
    this.adjust("flip", FLIP, (piece) => canonical({ ...piece, flip: !piece.flip, angle: -piece.angle }));
    if (!this.isDragging) {
      this.finish();
    }
  }

  /** Takes the selected piece from the tray, or else snaps it to what is near. */
  settle() {
    const reach = 0.3;
    const { editor } = this;
    this.adjust("move", 0, (piece) => {
      if (piece.in_tray) {
        return piece;
      }
      const guides = this.guides();
      const turned = editor.withFree(piece, snapTurn(guides, piece, 6));
      const resized = editor.withFree(turned, snapResize(guides, turned, reach / 3));
      return snapMove(guides, resized, reach);
    });
    this.finish();
  }

  putBack() {
    this.finish();
    this.editor.putBack();
    this.#report(this.editor.finish("put back"));
  }

  /**
   * Zooms or pans, if the protocol allows it.
   * @param {(viewport: Viewport) => void} change
   */
  changeView(change) {
    if (this.aids.zoom) {
      change(this.viewport);
      this.onViewChanged();
    }
  }

  /** @param {number} factor */
  zoom(factor) {
    this.changeView((view) => view.zoomAbout(this.editor.piece?.pos ?? view.centre, factor));
  }

  /** @param {Point} by a share of what is on show */
  pan(by) {
    this.changeView((view) => view.lookAt(add(view.centre, mul(by, SIDE / view.zoom))));
  }
}
