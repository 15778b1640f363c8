# Every placement task, without and with examples, and with a round of feedback.
model: compat:script
task: [single-pos, single-angle, single-size, single-all, two-pos, two-angle, two-all, full]
limit: 1
seed: 4
settings:
  - {shots: 0}
  - {shots: 2, loops: 2}
