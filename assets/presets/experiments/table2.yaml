# Table 2: two pieces (Zong and Tan, arXiv 2602.05570).
name: table2
# Without a model, the baselines run alone. For example:
# model: [openrouter:qwen/qwen2.5-vl-72b-instruct, gemini:gemini-2.5-pro]
set: builtin
seed: 0
metric: raster_iou
task: [two-pos, two-angle, two-all]
shots: 0
temperature: 0
prompt:
  feedback: "Your previous answer was {{previous}}.\nprevious IoU={{iou2}}. Try a small correction (Δx, Δy)."
assumes:
  - The papers name no shot count or temperature for this table. It is zero-shot, at temperature 0.
  - The papers do not say how pairs were chosen. They are the neighbours within a figure.
  - The figures, the prompt and the conventions for poses are ours. The papers give none of theirs.
  - The raster IoU is dilated by 1 pixel. The papers say 1 to 2.
