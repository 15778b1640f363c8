# The design of Li's "How Well Can Large Language Models Understand Geometric Shapes?".
# It has 10 sets of 100 polygons. Make them, and name them here in place of the built-in dozen:
#   for i in 1 2 3 4 5 6 7 8 9 10; do tangram polygons --count 100 --seed $i --set polygons-$i; done
# set: [polygons-1, polygons-2, polygons-3, polygons-4, polygons-5, polygons-6, polygons-7, polygons-8, polygons-9, polygons-10]
name: polygons
# model: [gemini:gemini-2.5-flash]
set: builtin
task: polygons
repeats: 5
temperature: 0.1
top_p: 0.9
top_k: 2
assumes:
  - The paper gives no thresholds for unclear polygons, and does not define num_lines. Both are ours.
  - The context and one question go in one message, with the image after them.
