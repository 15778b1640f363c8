# SpaCE-Eval's method, with its no-image ablation and a check that moves text options to other letters.
# Asking each question again, unchanged, shows how often an answer changes by noise alone.
# Its data is not included. Import it with "tangram import FOLDER --set space-eval", and name that set here.
name: space-eval
# model: [openrouter:openai/gpt-5-mini]
set: builtin
task: choice
settings:
  - {image: [true, false]}
  - {vary: [shuffled, again]}
# The paper's judge is openai:gpt-4o-mini. Once one is named, it reads every reply that is not a bare letter.
# judge: openai:gpt-4o-mini
judge_all: true
assumes:
  - The judge's prompt is ours. It sees the question and the reply, and not the right answer.
