# Models get the twin of each of a study's conditions, on its items.
# The report says how much of their gap to people goes with the frame,
# with reasoning and with the board.
name: matched
# model: [gemini:gemini-2.5-flash]
# Name the study if the workspace has several.
# study: NAME
# Each frame costs as much again. If the preset formats has shown a
# model's own, keep only that and canvas. A limit saves calls too.
frame: [canvas, unit, pixels, permille, permille-yx]
moves: 30
settings:
  - {twin: numeric, reasoning: ["off", high]}
  - {twin: each, reasoning: high}
assumes:
  - A twin has no time limit, no practice and none of the study's aids, such as snapping.
  - The twin of the condition feedback has people's tries and threshold, but writes numbers where they drag pieces.
