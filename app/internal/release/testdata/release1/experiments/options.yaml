# The settings that are part of a request or of its key.
model: compat:script
task: single-all
limit: 1
seed: 5
repeats: 2
metric: raster_iou
keep: iou
examples: fixed
single_pass: true
structured: false
top_p: 0.9
top_k: 40
max_tokens: 300
settings:
  - {vary: [rotated, mirrored, rescaled, jittered], temperature: 0.7}
  - {image: false, piece: parallelogram, difficulty: medium}
  - {shots: 1, loops: 3, threshold: 0.8, lambda: 0.2, search: true, polish: true, temperature: 0}
