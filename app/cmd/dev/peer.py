"""Exact IoU with vectorised Shapely, as the peer of "dev bench".

It sets no grid_size, which is Shapely's fastest way, and is wrong on a few tangrams.
"""
import json
import sys
import timeit

import numpy as np
import shapely

ROOT2 = 2**0.5
TEMPLATES = {  # a triangle repeats a corner, so that all fit one array
    "small_triangle": [(0, 0), (1, 0), (0, 1), (0, 0)],
    "medium_triangle": [(0, 0), (ROOT2, 0), (0, ROOT2), (0, 0)],
    "large_triangle": [(0, 0), (2, 0), (0, 2), (0, 0)],
    "square": [(0, 0), (1, 0), (1, 1), (0, 1)],
    "parallelogram": [(0, 0), (1, 0), (2, 1), (1, 1)],
}
KINDS = {name: i for i, name in enumerate(TEMPLATES)}
CORNERS = np.array([np.array(t) - shapely.Polygon(t).centroid.coords[0] for t in TEMPLATES.values()])


def poses(figures):
    return np.array([[(KINDS[p["type"]], *p["pos"], p["angle"], p["size"], p.get("flip", False)) for p in f["pieces"]] for f in figures])


def unions(pose):
    kind, x, y, angle, size, flip = (column[..., None] for column in np.moveaxis(pose, -1, 0))
    corners = CORNERS[kind[..., 0].astype(int)]
    u, v = corners[..., 0] * (1 - 2 * flip) * size, corners[..., 1] * size
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    pieces = shapely.polygons(np.stack([u * cos - v * sin + x, u * sin + v * cos + y], axis=-1))
    return pieces[:, 0] if pieces.shape[1] == 1 else shapely.union_all(pieces, axis=1)


def iou(truth, answer):
    a, b = unions(truth), unions(answer)
    shared = shapely.area(shapely.intersection(a, b))
    return shared / (shapely.area(a) + shapely.area(b) - shared)


def main(mode, path):
    with open(path) as lines:
        cases = [json.loads(line) for line in lines]
    if mode == "cases":
        for c in cases:
            print(json.dumps({key: c[key] for key in ("id", "truth", "answer")}))
        return
    groups = {}
    for c in cases:
        groups.setdefault((len(c["truth"]["pieces"]), len(c["answer"]["pieces"])), []).append(c)
    if mode == "batch":
        for group in groups.values():
            for c, value in zip(group, iou(poses(c["truth"] for c in group), poses(c["answer"] for c in group))):
                c["iou"] = value
        sys.stdout.writelines(json.dumps({"id": c["id"], "iou": c["iou"]}) + "\n" for c in cases)
        return
    for pieces in (7, 1):  # from poses in memory, as ours is timed
        group = groups[pieces, pieces] * (4 if pieces == 7 else 400)  # about half a second
        truth, answer = poses(c["truth"] for c in group), poses(c["answer"] for c in group)
        print(pieces, timeit.timeit(lambda: iou(truth, answer), number=1) / len(group) * 1e6)


main(*sys.argv[1:])
