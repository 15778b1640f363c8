# A human baseline of about 15 minutes, on the papers' tasks.
name: tangram-baseline
set: builtin
seed: 1

# Replace this with the text that your ethics board approves.
consent: >
  You are invited to take part in a study of how people judge shapes.
  It takes about 15 minutes.

  We record how you move the pieces, your times, and your answers to
  two optional questions, under a random id and without your name.
  The data may be published in that form.

  You may stop at any time. You will get a code with which you can
  have your data erased.
instructions: >
  You will see dark shapes, each made of one or more tangram pieces.
  Place the pieces so that they match the shape as exactly as you can.

  Being exact matters more than being fast, but there are time limits.
debrief: >
  Thank you. We give the same shapes to computer models, to learn how
  their sense of position, angle and size compares with people's.

questions:
  - id: age
    text: Your age
    options: [18-24, 25-34, 35-49, 50-64, 65 or more]
  - id: experience
    text: How often have you played tangram?
    options: [never, a few times, often]

# Any of overlay, apart, feedback and numeric.
conditions: [overlay, apart]
# between: one condition for each person. within: all of them for everyone.
design: between
feedback: {submissions: 6, threshold: 0.9}

# Nearly all pieces lie on 45° steps, so snapping or rotation steps
# would give the answer away.
aids: {snapping: false, rotation_step: 0, show_scores: false}

time_limit: 45   # seconds a trial; 0 for none
break_every: 10  # trials; 0 for none
lists: 2         # each participant gets one list of items

practice: {task: single-all, count: 2, pass_iou: 0.4}
attention: {count: 1, pass_iou: 0.7}

# A block takes a seeded sample, or names its own with "items: [ID, ...]".
blocks:
  - {task: single-pos, count: 3}
  - {task: single-angle, count: 3}
  - {task: single-size, count: 3}
  - {task: single-all, count: 3}
  - {task: two-pos, count: 2, time_limit: 60}
  - {task: two-angle, count: 2, time_limit: 60}
  - {task: two-all, count: 2, time_limit: 90}
  - {task: full, count: 1, time_limit: 180}

# Who is left out of the results. 0 turns a numeric rule off.
exclude:
  incomplete: true
  failed_practice: true
  failed_checks: 1
  focus_losses: 5
  median_seconds_under: 1
