model: compat:script
judge: compat:script-judge
task: [choice, polygons]
image: [true, false]
limit: 6
