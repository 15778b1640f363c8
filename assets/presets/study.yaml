# The protocol of a study of how people place tangram pieces.
name: tangram-baseline
set: builtin
seed: 1

# How many are to count. Unless "lists" is given, the lists of items are
# sized to match. "tangram study plan" says what precision to expect.
participants: 156
# With "free", items get any turn, size and place, so 45° steps cannot be learnt.
vary: free

# en, es or zh. "tangram study texts" lists the words that "texts:" can replace.
language: en

# What a participant reads before they agree to take part.
consent: >
  You are invited to take part in a study of how people judge shapes.
  It takes about 15 minutes.

  We record how you move the pieces, your times, the kind of computer
  and your answers to a few questions, under a random id and without
  your name. The data may be published in that form.

  You may stop at any time. You will get a code with which you can
  have your data erased.
consent_ticks:
  - I am 18 or older.
  - I have read the text above, and I take part of my own free will.
instructions: >
  You will see dark shapes, each made of one or more flat puzzle pieces.
  Your task is to match each shape with those pieces.

  Being exact matters more than being fast.
debrief: >
  Thank you. We give the same shapes to computer models, to learn how
  their sense of position, angle and size compares with people's.

# Each is a choice, likert, number or text, and may be required.
questions:
  - {id: age, text: Your age in years, type: number, min: 18, max: 120, whole: true}
  - id: experience
    text: How often have you played the puzzle tangram?
    options: [never, a few times, often]
comprehension:
  tries: 2
  questions:
    - id: aim
      text: What matters most in this study?
      options: [being fast, being exact, using few moves]
      answer: being exact
questions_after:
  - {id: difficulty, text: "How hard were the tasks?", type: likert, points: 7, options: [very easy, very hard]}
  - {id: comments, text: "Did anything go wrong, or is there anything that you want to tell us?"}

# Any of overlay, apart, feedback and numeric.
conditions: [overlay, apart]
# between: one condition for each person. within: all of them for everyone.
design: between
feedback: {submissions: 6, threshold: 0.9}

# Snapping would give the answer away. So would rotation steps without
# "vary", since nearly all pieces then lie on 45° steps.
aids: {snapping: false, rotation_step: 0, show_scores: false, zoom: false}

# In apart and feedback, the two canvases lie this many canvas units apart
# in height, so that y cannot be read across.
display: {offset: 1, card_check: false}

time_limit: 45   # seconds a trial; 0 for none
break_every: 10  # trials; 0 for none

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
  # With several conditions, this rule excludes more of those who practise in a harder one.
  failed_practice: false
  failed_checks: 1
  focus_losses: 5
  median_seconds_under: 1
