# Table 4: rounds and the threshold (Zong and Tan, arXiv 2602.05570).
name: table4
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
shots: 15
search: true
feedback: [iou, none]
settings:
  - {loops: [6, 4, 2], threshold: [0.9, 0.5]}
  - {loops: 6, threshold: [0.8, 0.7, 0.6]}
  - {loops: [8, 10, 12], threshold: 0.9}
prompt:
  feedback: "Your previous answer was {{previous}}.\nprevious IoU={{iou2}}. Try a small correction (Δx, Δy)."
assumes:
  - The papers name no model or task for this table. The task is single-pos, since their hint and search move only the position.
  - They give no value for λ. It is 0.1.
  - They keep the best round by reward in the text, and by IoU in the algorithm. It is by reward.
  - Their hint asks for a correction, and they do not say that the model sees its previous answer. It does here, in a line before their words.
  - Each loop has a control with no feedback, which the papers lack. It sends the first prompt in every round, and shows what picking the best round by the true IoU gains alone.
  - The control has its loop's temperature. At 0 a model may repeat itself, so repeat the run at a higher one before crediting a gain to feedback.
  - The search follows every setting that has a loop, and goes on at each step size until no move helps.
  - The figures, the prompt and the conventions for poses are ours. The papers give none of theirs.
  - The raster IoU is dilated by 1 pixel. The papers say 1 to 2.
