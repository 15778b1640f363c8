# Can a model not see the shape, or only not say it in our terms?
# The same items in every frame and form.
name: formats
# model: [gemini:gemini-2.5-flash]
set: builtin
seed: 0
task: [single-pos, single-all, two-all]
frame: [canvas, unit, pixels, permille, permille-yx]
form: [pose, corners]
limit: 50
temperature: 0
