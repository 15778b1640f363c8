model: [baseline:centre, baseline:random, baseline:constant, baseline:moments, baseline:solver]
task: [single-all, two-pos, choice, polygons]
limit: 2
repeats: 2
seed: 6
