// Points, and the pieces' shapes. It repeats as much of core/geom and core/tangram as a board needs.

/** @import {Kind, Point, Segment, Slot} from "./types.js" */

/** The canvas runs from 0 to this, with y downwards. */
export const SIDE = 10;

/** The fields of a piece that a task may ask for, as bits. */
export const POS = 1, ANGLE = 2, SIZE = 4, FLIP = 8;

/** @type {(a: Point, b: Point) => Point} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, k: number) => Point} */
export const mul = (a, k) => [a[0] * k, a[1] * k];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point, b: Point) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point) => number} */
export const degreesOf = (a) => Math.atan2(a[1], a[0]) * 180 / Math.PI;
/** @type {(v: number, least: number, most: number) => number} */
export const clamp = (v, least, most) => Math.min(Math.max(v, least), most);
/** @type {(a: Point, least: number, most: number) => Point} */
export const clampPoint = (a, least, most) => [clamp(a[0], least, most), clamp(a[1], least, most)];

/** @type {(a: Point) => Point} */
export function unit(a) {
  const length = Math.hypot(a[0], a[1]);
  return length > 0 ? mul(a, 1 / length) : [0, 0];
}

/**
 * Turns clockwise on the screen.
 * @type {(a: Point, degrees: number) => Point}
 */
export function rotate(a, degrees) {
  const sin = Math.sin(degrees * Math.PI / 180);
  const cos = Math.cos(degrees * Math.PI / 180);
  return [a[0] * cos - a[1] * sin, a[0] * sin + a[1] * cos];
}

/** @type {Record<Kind, {corners: Point[], area: number, period: number}>} */
const templates = {
  large_triangle: { corners: [[0, 0], [2, 0], [0, 2]], area: 2, period: 360 },
  medium_triangle: { corners: [[0, 0], [Math.SQRT2, 0], [0, Math.SQRT2]], area: 1, period: 360 },
  small_triangle: { corners: [[0, 0], [1, 0], [0, 1]], area: 0.5, period: 360 },
  square: { corners: [[0, 0], [1, 0], [1, 1], [0, 1]], area: 1, period: 90 },
  parallelogram: { corners: [[0, 0], [1, 0], [2, 1], [1, 1]], area: 1, period: 180 },
};

/** @type {(piece: Slot) => Point[]} */
export function cornersOf(piece) {
  const { corners } = templates[piece.type];
  const centroid = mul(corners.reduce(add), 1 / corners.length); // true of triangles and parallelograms
  return corners.map((corner) => {
    const [x, y] = mul(sub(corner, centroid), piece.size);
    return add(rotate([piece.flip ? -x : x, y], piece.angle), piece.pos);
  });
}

/** @type {(piece: Slot) => number} */
export const areaOf = (piece) => templates[piece.type].area * piece.size ** 2;

/**
 * Returns the same shape with only a parallelogram flipped, and with the least angle that is not negative.
 * @type {(piece: Slot) => Slot}
 */
export function canonical(piece) {
  const isTurnedInstead = piece.flip && piece.type !== "parallelogram";
  const { period } = templates[piece.type];
  const angle = (piece.angle + (isTurnedInstead ? 90 : 0)) % period;
  return { ...piece, flip: piece.flip && !isTurnedInstead, angle: angle > 0 ? angle : (angle + period) % period };
}

/** @type {(corners: Point[]) => Segment[]} */
export const edgesOf = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);

/** @type {(s: Segment) => Point} */
export const directionOf = (s) => unit(sub(s[1], s[0]));

/** @type {(s: Segment, p: Point) => number} */
export function distanceToSegment([a, b], p) {
  const along = sub(b, a);
  const share = clamp(dot(sub(p, a), along) / (dot(along, along) || 1), 0, 1);
  return distance(add(a, mul(along, share)), p);
}

/**
 * Takes a convex polygon of either winding.
 * @type {(corners: Point[], p: Point) => boolean}
 */
export function contains(corners, p) {
  const sides = edgesOf(corners).map(([a, b]) => cross(sub(b, a), sub(p, a)));
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/**
 * Moves a polygon so that its bounding box is centred on a point.
 * @type {(corners: Point[], centre: Point) => Point[]}
 */
export function centredOn(corners, centre) {
  /** @type {(axis: number) => number} */
  const middle = (axis) => (Math.min(...corners.map((c) => c[axis])) + Math.max(...corners.map((c) => c[axis]))) / 2;
  const shift = sub(centre, [middle(0), middle(1)]);
  return corners.map((corner) => add(corner, shift));
}
