# Table 5: the number of examples (Zong and Tan, arXiv 2602.05570).
name: table5
# Without a model, the baselines run alone. For example:
# model: [openrouter:qwen/qwen2.5-vl-72b-instruct, gemini:gemini-2.5-pro]
set: builtin
seed: 0
metric: raster_iou
task: single-pos
piece: medium_triangle
temperature: 0
lambda: 0.1
keep: reward
shots: [15, 20, 25]
loops: 8
threshold: 0.9
search: true
prompt:
  feedback: "previous IoU={{iou2}}. Try a small correction (Δx, Δy)."
assumes:
  - The papers name no model or task for this table. The task is single-pos, since their hint and search move only the position.
  - They give no value for λ. It is 0.1.
  - They keep the best round by reward in the text, and by IoU in the algorithm. It is by reward.
  - The search follows every setting that has a loop, and goes on at each step size until no move helps.
  - The figures, the prompt and the conventions for poses are ours. The papers give none of theirs.
  - The raster IoU is dilated by 1 pixel. The papers say 1 to 2.
