# Every word that a participant sees. A word in braces is filled in, and an empty text is left unsaid.
continue: Continue
start: Start
submit: Submit
give_up: Skip this one
keep_best: Finish with my best try
undo: Undo
redo: Redo
fit: Show the whole board
flip: Turn over
list_separator: ", "
sentence_separator: " "

consent.title: Taking part
consent.agree: I agree
consent.decline: I do not agree
consent.unticked: To take part, please tick every box.
declined.title: That is fine
declined.text: Nothing about you has been stored.
hand_back: Please hand the computer back.

code.title: Your code is {code}
code.text: >-
  Please write it down, or take a picture of it. We do not store your name, so this code is the only way to have
  your data erased later.
code.button: I have the code
code.reminder: Your code for having your data erased is {code}.
welcome.title: Welcome back
welcome.text: The study was interrupted. It goes on from where you were.

card.title: The size of your screen
card.text: >-
  Hold a bank card, or any card of that size, against the screen. Move the slider until the drawn card is exactly
  as wide as yours.
card.slider: Width of the drawn card
card.done: It is as wide as my card
card.skip: I have no card

questions.title: About you
questions.after_title: A few last questions
questions.optional: You may leave any of these empty.
questions.some_required: Please answer the questions that are marked *. You may leave the others empty.
questions.all_required: Please answer every question.
questions.missing: Please answer this question.
questions.no_number: Please type a number.
questions.no_whole_number: Please type a whole number.
questions.too_low: Please type a number of at least {least}.
questions.too_high: Please type a number of at most {most}.
questions.too_long: Please keep this to {most} characters.

instructions.title: What to do
instructions.rules: >-
  The pieces must fill the dark shape exactly, and must not lie on top of each other. Each task ends when you press
  Submit or skip it.
instructions.limits: Most tasks have a time limit. When the time is up, your answer counts as you have left it.
instructions.lesson: Before the tasks there is a short lesson on the controls.
comprehension.title: Is it clear?
comprehension.text: "Please answer these questions on the instructions. Tries left: {tries}."
comprehension.last_try: If an answer is wrong this time, the study ends.
comprehension.again: Please read this once more
comprehension.wrong: Not all of your answers were right.
screened_out.title: Thank you for your time
screened_out.text: Some of your answers on the instructions were not right, so the study ends here.

lesson.step: Lesson {step} of {steps}.
lesson.move: Drag the piece from the tray on the right onto the board. The arrow keys move it in small steps.
lesson.rotate: Turn the piece by dragging its round handle. The mouse wheel and the keys Q and E turn it too.
lesson.resize: Make the piece larger or smaller by dragging its square handle, or with the keys Z and X.
lesson.flip: Turn the piece over, so that it becomes its mirror image. Use the Turn over button, or the key F.
lesson.undo: Take that back with the Undo button.
lesson.cover: Now make the piece cover the dark shape, as exactly as you can.
lesson.cover_flipped: >-
  Now make the piece cover the dark shape, as exactly as you can. If it will not fit, turn it over.

numbers.pos: >-
  You will place pieces by typing numbers. x runs from 0 at the left edge to 10 at the right edge, and y from 0 at
  the top to 10 at the bottom. Type the x and y of the dot in the middle of the dark piece.
numbers.angle: >-
  The angle says how far a piece is turned clockwise, in degrees. 90 is a quarter turn, and 180 is half a turn.
  The small drawing shows the piece at angle 0. Type the angle of the dark piece.
numbers.size: >-
  The size says how large a piece is, in the same units as x and y. For the square it is the length of a side.
  Type the size of the dark square.
numbers.flip: >-
  One piece is not the same as its mirror image. The small drawing shows it the right way up, and the dark piece is
  its mirror image. Tick the box to turn it over.
numbers.preview: The coloured outline shows what you have typed. The real tasks have no outline and no grid.
numbers.not_yet: That is not it yet. Change what you typed until the outline lies on the dark piece.

facts.pos: >-
  The picture runs from 0 to 10 in both directions: x from left to right, and y from top to bottom. A piece's x and y
  are those of its middle, where it would balance.
facts.angle: The angle is in degrees, clockwise. Each small drawing shows its piece at angle 0.
facts.size: >-
  The size is the side of the square piece. A small triangle's short sides are 1 × size, the medium one's 1.41 × size,
  and a large one's 2 × size. The parallelogram's sides are 1 and 1.41 × size.
facts.flip: A piece that is turned over is mirrored left to right before it is turned.
facts.given: "Given: {values}"
facts.value: "{field} = {value}"

field.x: x
field.y: "y"
field.angle: angle
field.size: size
field.flip: turned over
piece.small_triangle: small triangle
piece.medium_triangle: medium triangle
piece.large_triangle: large triangle
piece.square: square
piece.parallelogram: parallelogram
piece.numbered: "{number}. {piece}"

ready.title: Ready?
break.title: Time for a break
break.text: Rest for as long as you like.
practice.over: The practice is over. The real tasks begin now, and they count.
result.title: That was the last task
result.time_up: Time was up.
result.right_answer: The right answer was {answer}.
result.score: Your score in that task was {score}, where 1 is a perfect match.

trial.practice: This is practice.
trial.overlay: Cover the dark shape exactly.
trial.apart: Copy the dark shape onto the empty board, in the same place as on its own board.
trial.feedback: >-
  Copy the dark shape onto the empty board, in the same place as on its own board. You have {tries} tries, each scored
  from 0 to 1. The best counts, and a score of {threshold} ends the task.
trial.numeric: Type the numbers that would cover the dark shape exactly.
trial.no_overlap: No piece may lie on another.
trial.numeric_check: To show that you are reading this, type {x} for x and {y} for y.
trial.question: Look at the picture, and answer the question.
trial.asked: "You can change: {fields}."
asked.pos: position
asked.angle: angle
asked.size: size
asked.flip: which side is up
trial.limit: You have {seconds} seconds.
trial.progress: "{trial} of {trials}"
trial.left: "{seconds} s left"
trial.warning: Time is nearly up.
trial.untouched: You have not changed anything yet. Make your answer first, or skip this one.
trial.in_tray: "Put every piece on the board first. Still in the tray: {pieces}."
trial.unchanged: Nothing has changed since your last try, so no try was used.
trial.scored: Try {try} of {tries} scored {score}.
trial.no_number: Please type a number in the marked field.
trial.no_size: The size must be more than 0.
trial.off_canvas: The picture only runs from 0 to 10. Correct the marked field, or press Submit again to keep it.

quiz.count_hint: a whole number
# A question that starts with one of the following English texts is asked in the catalogue's words.
quiz.outlines: >-
  Which outline can be made from all the pieces at the top? They may be turned and flipped, and must not overlap.
quiz.1_shape: What is the shape of the polygon in the image?
quiz.2_sides: How many sides does the polygon in the image have?
quiz.3_lines: >-
  How many line segments are there in total in the image where each endpoint of the line segment is either a vertex
  or a point on the sides of the polygon?
quiz.4_points: How many points (including vertices) in total are there on the sides of the polygon?
quiz.5_most_on_a_side: >-
  What is the maximum number of endpoints (not including vertices) on any single edge of the polygon?
quiz.6_sides_with_points: How many sides of the polygon contain endpoints which are not vertices?
option.triangle: triangle
option.quadrilateral: quadrilateral
option.pentagon: pentagon
option.hexagon: hexagon
option.none_of_above: none of these

finished.title: Finished
saving_failed: Your answers could not be saved just now. Please tell the person who is running the study.
close_refused: The study is still running. To stop, please ask the person who is running it.

# Only for those who take part by link.
web.title: A study of shapes
web.bad_link.title: This link does not work
web.bad_link.text: It is incomplete, or it has been used. Please ask the researchers for a new one.
web.missing_id.title: Your id is missing from the link
web.missing_id.text: >-
  Without it we could not credit you. Please open the study from the site where you signed up for it.
web.preview.title: This is a preview
web.preview.text: >-
  In this study you match shapes with puzzle pieces. Please accept the task first, and then open it again.
web.taken_part.title: You have begun this study already
web.taken_part.text: Please go on in the browser in which you began, or use your code below.
web.full.title: The study is full
web.full.text: >-
  Every place is taken just now. If a recruiting site sent you, please give the study back there. Thank you for your
  interest.
web.wrong_device.title: This device will not do
web.wrong_device.text: The study cannot be done on this kind of device. Please open the same link on a computer.
web.small_window.title: Your window is too small
web.small_window.text: Please make the window larger, zoom out, or turn your tablet on its side.
web.small_window.or_leave: If that does not help, you cannot take part on this device.
web.check_again: Check again
web.returning.title: Welcome back
web.returning.text: You have begun this study in another browser. If you continue here, it stops there.
web.elsewhere.title: The study is open somewhere else
web.elsewhere.text: It went on in another tab or browser. If you continue here, it stops there.
web.gone.title: The study cannot go on here
web.gone.text: >-
  It has moved to another browser, or your data has been erased. If it has moved, you can go on here with your code.
web.withdrawn.title: Your data has been erased
web.withdrawn.text: If a recruiting site sent you, please give the study back there. You can close this page.
web.offline: >-
  The connection is lost. Please keep this page open. What you have done is kept, the clock has stopped, and the study
  goes on as soon as it can.
web.exit_code: Your code for the site that sent you is
web.exit_link: Return to the site that sent you
web.close: You can close this page.
web.someone_else: Start again for another person
web.code: Your code
web.cancel: Cancel
web.unknown_code: We know no such code. It has twelve letters and digits, and is not the completion code.
web.try_later: Too many codes have been tried. Please try again in a minute.
web.no_connection: The server cannot be reached. Please try again.
web.withdraw.title: Have my data erased
web.withdraw.text: >-
  This erases all that you have done in this study, for good. The researchers can then no longer see that you took
  part, which may also mean that they cannot pay you.
web.withdraw.button: Erase my data
web.resume.title: Go on with my code
web.resume.text: If you began in another browser, type the code that you were given after you agreed.
web.resume.button: Go on
web.board: The board with your pieces
web.picture: The picture of this task
web.zoom_in: Zoom in
web.zoom_out: Zoom out
