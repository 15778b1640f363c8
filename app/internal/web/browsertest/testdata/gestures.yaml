# Gestures that are played on the window's board and on the page's. Each case is the first trial of a study.
#
# A step has one of: drag, right_click, wheel (with notches, upwards), or key (with times).
# "with" names a key that is held, and "makes" the gesture that both boards must report, if any.
# A place is "middle", "tray N", or of piece N: "piece N", "turn N" and "size N" (its handles), or "target N".
# A drag goes "to" a place, or from where it starts, and further "by" so many canvas units.
# "fit N" is where the handle that is dragged would give the piece its true angle or size, but for a little.
# "snaps" says that the step would give another pose without snapping.

- name: free
  protocol: "blocks: [{task: full, count: 1}]"
  steps:
    - {drag: tray 1, to: middle, by: [-1.3, -0.7], makes: move}
    - {drag: turn 1, by: [1.1, 0.9], makes: rotate}
    - {drag: tray 2, to: middle, by: [1.5, 1.1], makes: move}
    - {drag: piece 1, by: [0.52, 0.26], makes: move}
    - {wheel: piece 2, notches: [1], makes: rotate}
    - {wheel: piece 2, notches: [-0.25, -0.25, -0.25, -0.25], makes: rotate}
    - {wheel: piece 2, notches: [5], makes: rotate}
    - {wheel: piece 2, notches: [-1], with: shift, makes: rotate}
    - {key: ArrowLeft, times: 3, makes: move}
    - {key: ArrowDown, with: shift, makes: move}
    - {key: q, times: 2, makes: rotate}
    - {key: e, with: shift, makes: rotate}
    - {key: f, makes: flip}
    - {right_click: piece 1, makes: flip}
    - {key: z, with: control, makes: undo}
    - {key: z, with: control, makes: undo}
    - {key: y, with: control, makes: redo}
    - {key: .}
    - {key: Delete, makes: put back}
    - {key: y, with: control}
    - {key: Enter, makes: move}
    - {drag: piece 2, to: tray 2, makes: move}
    - {drag: piece 1, by: [-0.4, 0.4], makes: move}
    - {drag: piece 1, to: middle, by: [-5.08, 0], makes: move}
    - {key: Escape}
    - {key: e}
    - {key: ","}
    - {key: Enter, makes: move}

- name: steps, and only the angle
  protocol: |
    aids: {rotation_step: 15}
    blocks: [{task: two-angle, count: 1}]
  steps:
    - {key: "1"}
    - {key: e, makes: rotate}
    - {key: q, times: 12, makes: rotate}
    - {key: e, with: shift, makes: rotate}
    - {wheel: piece 1, notches: [1], makes: rotate}
    - {drag: turn 1, by: [1.4, -1], makes: rotate}
    - {drag: turn 1, by: [0.7, 0.4], with: shift, makes: rotate}
    - {key: ArrowLeft}
    - {key: x}
    - {key: Delete}
    - {drag: piece 2, to: middle, by: [0.3, 0.2], makes: rotate}

- name: snapping to the outline
  protocol: |
    aids: {snapping: true}
    blocks: [{task: single-all, count: 1}]
  steps:
    - {drag: tray 1, to: target 1, makes: move}
    - {drag: turn 1, to: fit 1, makes: rotate, snaps: true}
    - {drag: piece 1, to: target 1, with: control, makes: move}
    - {drag: size 1, to: fit 1, makes: resize, snaps: true}
    - {drag: piece 1, to: target 1, by: [0.1, -0.06], with: control, makes: move}
    - {drag: piece 1, to: target 1, by: [-0.1, 0.08], makes: move, snaps: true}
    - {drag: piece 1, to: target 1, by: [0.5, 0.06], makes: move}
    - {drag: piece 1, to: target 1, by: [0.14, 0.12], with: control, makes: move}
    - {key: e, makes: rotate}
    - {key: Enter, makes: move, snaps: true}
    - {key: z, times: 2, makes: resize}
    - {key: x, with: shift, makes: resize}
    - {drag: size 1, by: [0.3, -0.2], with: control, makes: resize}

- name: snapping to other pieces
  protocol: |
    conditions: [apart]
    aids: {snapping: true}
    blocks: [{task: two-pos, count: 1}]
  steps:
    - {drag: tray 1, to: target 1, by: [0.1, 0.06], makes: move}
    - {drag: tray 2, to: target 2, makes: move, snaps: true}
    - {drag: piece 2, by: [0.5, 0.1], makes: move}
    - {drag: piece 2, by: [-0.4, 0.5], makes: move}
    - {drag: piece 2, to: target 2, with: control, makes: move}
    - {key: Enter, makes: move, snaps: true}

- name: seven pieces, zoomed
  protocol: |
    aids: {zoom: true, snapping: true}
    blocks: [{task: full, count: 1}]
  steps:
    - {drag: tray 7, to: middle, by: [1, 0.5], makes: move}
    - {key: +}
    - {drag: turn 7, by: [0.6, 0.6], makes: rotate}
    - {wheel: piece 7, notches: [1, 2], with: control}
    - {drag: tray 6, to: middle, by: [0.2, -0.4], makes: move}
    - {key: ArrowRight, with: control}
    - {drag: piece 6, by: [0.7, 0.3], with: space}
    - {drag: tray 5, to: piece 7, by: [0.6, 0.8], makes: move}
    - {key: "-"}
    - {drag: piece 5, by: [0.2, 0.3], makes: move}
    - {key: "0"}
    - {drag: tray 4, to: target 4, makes: move}
    - {drag: tray 3, to: target 3, makes: move}
    - {drag: tray 2, to: target 2, makes: move}
    - {drag: tray 1, to: target 1, makes: move}
    - {key: f, makes: flip}
    - {key: "5"}
    - {key: f, makes: flip}
    - {key: "6"}
    - {key: f, makes: flip}
    - {key: "7"}
    - {key: f, makes: flip}
