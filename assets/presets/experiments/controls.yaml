# What does the image add? The same items with and without it, and with their poses jittered or drawn freely.
name: controls
# model: [openrouter:qwen/qwen2.5-vl-72b-instruct]
set: builtin
seed: 0
task: [single-pos, single-angle, single-size, single-all]
image: [true, false]
vary: [none, jittered, free]
limit: 100
temperature: 0
