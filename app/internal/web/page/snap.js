// Snapping, as in core/edit/snap.go. Guides are only the edges that the participant sees.

/** @import {Point, Segment, Slot} from "./types.js" */
import {
  add, cornersOf, cross, degreesOf, directionOf, distance, distanceToSegment, dot, edgesOf, mul, rotate, sub,
} from "./geometry.js";

/**
 * Moving by `distance` along `normal` puts the piece against a guide, edge along edge if it is `flush`.
 * @typedef {{normal: Point, distance: number, flush: boolean}} Contact
 */

/** @type {(e: Segment, s: Segment) => boolean} */
const areParallel = (e, s) => Math.abs(cross(directionOf(e), directionOf(s))) < 0.01;

/** @type {(e: Segment) => Point} */
const middleOf = (e) => mul(add(e[0], e[1]), 0.5);

/** @type {(s: Segment) => Point} */
function normalOf(s) {
  const [x, y] = directionOf(s);
  return [y, -x];
}

/**
 * Moves a piece by at most about `reach`: a corner onto a corner, or else against one or two edges.
 * @type {(guides: Segment[], piece: Slot, reach: number) => Slot}
 */
export function snapMove(guides, piece, reach) {
  const corners = cornersOf(piece);
  /** @type {Point | undefined} */
  let shift;
  let least = reach;
  for (const end of guides.flat(1)) {
    for (const corner of corners) {
      if (distance(end, corner) < least) {
        least = distance(end, corner);
        shift = sub(end, corner);
      }
    }
  }

  shift ??= slide(contactsOf(guides, corners, reach), reach);
  return { ...piece, pos: add(piece.pos, shift) };
}

/**
 * Returns those within reach: the flush ones first, and then the nearest.
 * @type {(guides: Segment[], corners: Point[], reach: number) => Contact[]}
 */
function contactsOf(guides, corners, reach) {
  /** @type {Contact[]} */
  const found = [];
  for (const guide of guides) {
    for (const edge of edgesOf(corners)) {
      const flush = areParallel(edge, guide);
      const gap = Math.min(
        distanceToSegment(guide, edge[1]), distanceToSegment(edge, guide[0]), distanceToSegment(edge, guide[1]));
      if (distanceToSegment(guide, edge[0]) < reach || flush && gap < reach) {
        const normal = normalOf(guide);
        found.push({ normal, distance: dot(sub(guide[0], edge[0]), normal), flush });
      }
    }
  }

  /** @type {(c: Contact) => number} */
  const cost = (c) => Math.abs(c.distance) + (c.flush ? 0 : reach);
  return found.sort((a, b) => cost(a) - cost(b));
}

/**
 * Makes the best contact, and then slides along it into a second one.
 * @type {(contacts: Contact[], reach: number) => Point}
 */
function slide([best, ...others], reach) {
  if (!best) {
    return [0, 0];
  }

  const shift = mul(best.normal, best.distance);
  const along = rotate(best.normal, 90);
  for (const contact of others) {
    const rate = dot(along, contact.normal);
    const way = (contact.distance - dot(shift, contact.normal)) / rate;
    if (Math.abs(rate) > 0.2 && Math.abs(way) < 1.5 * reach) {
      return add(shift, mul(along, way));
    }
  }
  return shift;
}

/**
 * Turns a piece by at most so many degrees, so that an edge is parallel to a guide near it.
 * @type {(guides: Segment[], piece: Slot, degrees: number) => Slot}
 */
export function snapTurn(guides, piece, degrees) {
  let least = degrees;
  let turn = 0;
  for (const guide of guides) {
    for (const edge of edgesOf(cornersOf(piece))) {
      const between = degreesOf(directionOf(guide)) - degreesOf(directionOf(edge));
      const wrapped = between - 180 * Math.round(between / 180);
      if (Math.abs(wrapped) < least && distanceToSegment(guide, middleOf(edge)) < piece.size / 2) {
        least = Math.abs(wrapped);
        turn = wrapped;
      }
    }
  }
  return { ...piece, angle: piece.angle + turn };
}

/**
 * Resizes a piece about its centroid, so that an edge moves by at most `reach` onto a guide.
 * @type {(guides: Segment[], piece: Slot, reach: number) => Slot}
 */
export function snapResize(guides, piece, reach) {
  let least = reach;
  let factor = 1;
  for (const guide of guides) {
    for (const edge of edgesOf(cornersOf(piece))) {
      const gap = distanceToSegment(guide, middleOf(edge));
      if (gap < least && areParallel(edge, guide)) {
        const normal = normalOf(guide);
        factor = dot(sub(guide[0], piece.pos), normal) / dot(sub(edge[0], piece.pos), normal);
        least = gap;
      }
    }
  }
  return { ...piece, size: piece.size * factor };
}
