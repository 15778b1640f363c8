name: rehearsed-within
seed: 21
difficulty: medium
consent: This study is test data. Scripts take it, and no person does.
conditions: [overlay, feedback, numeric]
design: within
feedback: {submissions: 2, threshold: 0.95}
time_limit: 8
lists: 2
practice: {task: two-pos, count: 1}
attention: {count: 2, pass_iou: 0.7}
blocks:
  - {task: single-all, count: 3}
  - {task: choice, count: 3}
  - {task: polygons, count: 3, time_limit: 4}
