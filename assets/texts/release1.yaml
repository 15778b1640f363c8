# What release 1 told participants, where today's English differs. Its studies go on in these words: never edit them.
give_up: I give up
keep_best: ""
fit: Fit
flip: Flip
questions.optional: You may leave any of these empty.
instructions.rules: ""
instructions.limits: ""
instructions.lesson: First, a short lesson on the controls.
lesson.step: Lesson {step} of {steps}.
lesson.move: Drag the piece from the tray on the right onto the board. The arrow keys move it finely.
lesson.rotate: "Turn it: click it, then drag its round handle. The wheel and the keys Q and E turn it too."
lesson.resize: "Change its size: drag its square handle, or press Z or X."
lesson.flip: "Flip it over: right-click it, or press F."
lesson.undo: Take that back with the Undo button.
field.flip: flip
practice.over: ""
result.score: Your score was {score}, where 1 is a perfect match.
trial.practice: Practice.
trial.overlay: Cover the shape exactly.
trial.apart: Copy the shape on the left onto the empty square, in the same place.
trial.feedback: >-
  Copy the shape on the left onto the empty square. You may submit up to {tries} times.
  Each try is scored from 0 to 1, and the best counts.
trial.numeric: Read the description, look at the picture, and type the numbers.
trial.no_overlap: ""
trial.question: Look at the picture, and answer the question.
trial.asked: "You set: {fields}."
asked.pos: position
asked.angle: angle
asked.size: size
asked.flip: flip
trial.limit: You have {seconds} seconds.
trial.untouched: Finish your answer first, or give up.
trial.in_tray: Finish your answer first, or give up.
