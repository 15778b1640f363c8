// Draws boards and pieces, in the colours of core/render's light palette.

/** @import {Kind, Point, Slot} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Viewport} from "./viewport.js" */
import { ANGLE, centredOn, cornersOf, POS, SIDE, SIZE } from "./geometry.js";
import { HANDLE_RADIUS, TRAY_WIDTH } from "./viewport.js";

export const SILHOUETTE = "#3b4252";
export const INK = "#1b1e25";
const GROUND = "#f4f5f8";
const ACCENT = "#1565d8";
const FAINT = "#646b78";

/** @type {Record<Kind, string>} */
const hues = {
  large_triangle: "#56b4e9",
  medium_triangle: "#e69f00",
  small_triangle: "#f0e442",
  square: "#2fbf96",
  parallelogram: "#d98fb8",
};

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[]}} Style */

/** @type {(kind: Kind, isSeeThrough?: boolean) => Style} */
export const styleOf = (kind, isSeeThrough) => ({ fill: hues[kind] + (isSeeThrough ? "69" : "e1"), stroke: INK });

/** A canvas element that is drawn on in CSS pixels, and is sharp on any display. */
export class Surface {
  element = document.createElement("canvas");

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.element.width = Math.round(width * devicePixelRatio);
    this.element.height = Math.round(height * devicePixelRatio);
    this.element.style.width = `${width}px`;
    this.element.style.height = `${height}px`;
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
    this.pen.scale(this.element.width / width, this.element.height / height);
    this.pen.lineJoin = "round";
    this.pen.imageSmoothingQuality = "high";
  }

  /**
   * @param {Point[]} corners
   * @param {Style} style
   */
  polygon(corners, style) {
    this.pen.beginPath();
    corners.forEach(([x, y]) => this.pen.lineTo(x, y));
    this.pen.closePath();
    this.#paint(style);
  }

  /**
   * @param {Point} corner the top left one
   * @param {Point} size
   * @param {Style} style
   */
  rectangle([x, y], [width, height], style) {
    this.polygon([[x, y], [x + width, y], [x + width, y + height], [x, y + height]], style);
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {Style} style
   */
  disc([x, y], radius, style) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#paint(style);
  }

  /**
   * @param {string} text
   * @param {Point} at the left end of its baseline
   * @param {number} size
   * @param {string} colour
   */
  write(text, [x, y], size, colour) {
    this.pen.font = `${size}px system-ui, sans-serif`;
    this.pen.fillStyle = colour;
    this.pen.fillText(text, x, y);
  }

  /** @param {Style} style */
  #paint({ fill, stroke, width = 1.2, dash = [] }) {
    const { pen } = this;
    if (fill) {
      pen.fillStyle = fill;
      pen.fill();
    }
    if (stroke) {
      pen.strokeStyle = stroke;
      pen.lineWidth = width;
      pen.setLineDash(dash);
      pen.stroke();
    }
  }
}

/**
 * Draws the canvas, with the target if there is one. That comes in black, and is given the silhouette's colour here.
 * @param {Surface} surface
 * @param {Viewport} viewport
 * @param {HTMLImageElement} [target]
 */
export function paintCanvas(surface, viewport, target) {
  const corner = viewport.toScreen([0, 0]);
  const side = SIDE * viewport.scale;
  surface.rectangle([0, 0], [viewport.area, viewport.area], { fill: GROUND });
  surface.rectangle(corner, [side, side], { fill: "white" });
  if (target) {
    surface.pen.drawImage(target, corner[0], corner[1], side, side);
    surface.pen.globalCompositeOperation = "screen";
    surface.rectangle(corner, [side, side], { fill: SILHOUETTE });
    surface.pen.globalCompositeOperation = "source-over";
  }
  surface.rectangle(corner, [side, side], { stroke: `${SILHOUETTE}5a`, width: 1 });
}

/** Draws a board at most once a frame, over a copy of its canvas that changes only with the view. */
export class BoardPainter {
  #isDue = false;

  /**
   * @param {Board} board
   * @param {HTMLImageElement} [target] if it lies under the pieces
   */
  constructor(board, target) {
    const { area } = board.viewport;
    this.board = board;
    this.target = target;
    this.surface = new Surface(area + (board.editor.allows(POS) ? TRAY_WIDTH : 0), area);
    this.backdrop = new Surface(area, area);
    this.paintAll();
  }

  paintAll() {
    paintCanvas(this.backdrop, this.board.viewport, this.target);
    this.#paint();
  }

  paintSoon() {
    if (!this.#isDue) {
      this.#isDue = true;
      requestAnimationFrame(() => this.#paint());
    }
  }

  #paint() {
    const { editor, viewport } = this.board;
    this.#isDue = false;
    this.surface.pen.drawImage(this.backdrop.element, 0, 0, viewport.area, viewport.area);

    const others = editor.board.filter((_, i) => i !== editor.selected);
    for (const slot of [...others, editor.piece]) {
      if (slot && !slot.in_tray) {
        this.surface.polygon(cornersOf(slot).map(viewport.toScreen), styleOf(slot.type, Boolean(this.target)));
      }
    }
    if (editor.piece && !editor.piece.in_tray) {
      this.#paintSelection(editor.piece);
    }
    if (editor.allows(POS)) {
      this.#paintTray();
    }
  }

  /** @param {Slot} piece */
  #paintSelection(piece) {
    const { surface, board: { editor, viewport } } = this;
    surface.polygon(cornersOf(piece).map(viewport.toScreen), { stroke: ACCENT, width: 3 });
    surface.disc(viewport.toScreen(piece.pos), 2.5, { fill: INK });

    const { stalk, turn, size } = viewport.handles(piece);
    if (editor.allows(ANGLE)) {
      surface.polygon([stalk, turn], { stroke: ACCENT, width: 2 });
      surface.disc(turn, HANDLE_RADIUS - 0.5, { fill: "white", stroke: ACCENT, width: 3 });
    }
    if (editor.allows(SIZE)) {
      surface.rectangle([size[0] - 6, size[1] - 6], [12, 12], { fill: "white", stroke: ACCENT, width: 2.5 });
    }
  }

  /** A piece that is out leaves its outline behind. */
  #paintTray() {
    const { surface, board: { editor, viewport } } = this;
    surface.rectangle([viewport.area, 0], [TRAY_WIDTH, viewport.area], { fill: "#e6e9ef" });

    editor.board.forEach((slot, i) => {
      const { top, height } = viewport.trayCell(i, editor.board.length);
      const shape = cornersOf({ ...slot, size: height / 3 });
      /** @type {Style} */
      let style = { stroke: FAINT, width: 1, dash: [3, 3] };
      if (slot.in_tray) {
        style = i === editor.selected ? { ...styleOf(slot.type), stroke: ACCENT, width: 3 } : styleOf(slot.type);
      }
      surface.polygon(centredOn(shape, [viewport.area + TRAY_WIDTH / 2, top + height / 2]), style);
      surface.write(String(i + 1), [viewport.area + 8, top + 16], 11, FAINT);
    });
  }
}
