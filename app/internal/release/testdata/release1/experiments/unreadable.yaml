# A model whose replies cannot be read, so that the same words are sent more than once.
model: compat:script-mute
task: [single-pos, two-all]
limit: 1
loops: [1, 3]
retry_unreadable: 1
