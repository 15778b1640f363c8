# The stress tests: the same items rotated, mirrored and rescaled (Zong and Tan, arXiv 2602.05570).
name: stress
# Without a model, the baselines run alone. For example:
# model: [openrouter:qwen/qwen2.5-vl-72b-instruct, gemini:gemini-2.5-pro]
set: builtin
seed: 0
metric: raster_iou
task: [single-pos, single-angle, single-size, single-all]
vary: [none, again, rotated, mirrored, rescaled]
limit: 100
shots: 0
temperature: 0
prompt:
  feedback: "Your previous answer was {{previous}}.\nprevious IoU={{iou2}}. Try a small correction (Δx, Δy)."
assumes:
  - The papers name these tests, and give neither their amounts nor their results. Turns are 30° to 330°, and scales 0.6 to 0.85.
  - Each item is also asked again unchanged, which shows how far two answers differ by noise alone. The papers have no such control.
  - They run on 100 items of each one-piece task, zero-shot, at temperature 0.
  - The figures, the prompt and the conventions for poses are ours. The papers give none of theirs.
  - The raster IoU is dilated by 1 pixel. The papers say 1 to 2.
