// The one transform between the canvas and the screen, as in widgets/viewport.go. It works in CSS pixels.

/** @import {Point, Slot} from "./types.js" */
import { add, clamp, clampPoint, cornersOf, mul, SIDE, sub, unit } from "./geometry.js";

export const TRAY_WIDTH = 104;
/** A board shows a little more than its canvas. */
export const WITH_MARGIN = 1.02;
export const HANDLE_RADIUS = 8;
const HANDLE_STALK = 24;

/** A trial's two canvases share one. */
export class Viewport {
  zoom = 1;
  /** @type {Point} */
  centre = [SIDE / 2, SIDE / 2];

  /** @param {number} canvasSide */
  constructor(canvasSide) {
    this.canvasSide = canvasSide;
    /** The side of the square in which the canvas is shown. The tray is to its right. */
    this.area = Math.round(canvasSide * WITH_MARGIN);
  }

  /** Pixels to a canvas unit. */
  get scale() {
    return this.zoom * this.canvasSide / SIDE;
  }

  /** @type {(p: Point) => Point} */
  toScreen = (p) => add(mul(sub(p, this.centre), this.scale), [this.area / 2, this.area / 2]);

  /** @type {(p: Point) => Point} */
  toCanvas = (p) => add(mul(sub(p, [this.area / 2, this.area / 2]), 1 / this.scale), this.centre);

  fit() {
    this.zoom = 1;
    this.centre = [SIDE / 2, SIDE / 2];
  }

  /** @param {Point} p */
  lookAt(p) {
    this.centre = clampPoint(p, 0, SIDE);
  }

  /**
   * Keeps a point of the canvas where it is on the screen.
   * @param {Point} p
   * @param {number} factor
   */
  zoomAbout(p, factor) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 0.5, 16);
    this.lookAt(add(p, mul(sub(this.centre, p), before / this.zoom)));
  }

  /**
   * @param {number} index
   * @param {number} pieces
   */
  trayCell(index, pieces) {
    const height = Math.min(this.area / pieces, TRAY_WIDTH);
    return { top: (this.area - height * pieces) / 2 + height * index, height };
  }

  /**
   * Returns where a piece's handles are on the screen. Each is on the first corner with room for it, and in view.
   * @param {Slot} piece
   * @returns {{stalk: Point, turn: Point, size: Point}}
   */
  handles(piece) {
    const corners = cornersOf(piece).map(this.toScreen);
    const middle = this.toScreen(piece.pos);
    /** @type {(p: Point) => Point} */
    const inView = (p) => clampPoint(p, HANDLE_RADIUS + 1, this.area - HANDLE_RADIUS - 1);
    /** @type {(p: Point) => boolean} */
    const hasRoom = (p) => inView(p).every((v, axis) => v === p[axis]);

    const ends = corners.map((corner) => add(corner, mul(unit(sub(corner, middle)), HANDLE_STALK)));
    const first = ends.some(hasRoom) ? ends.findIndex(hasRoom) : ends.length - 1;
    const after = corners.map((_, i) => corners[(first + 1 + i) % corners.length]);
    return { stalk: corners[first], turn: inView(ends[first]), size: after.find(hasRoom) ?? inView(after[0]) };
  }
}
