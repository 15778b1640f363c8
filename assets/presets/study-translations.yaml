# Each text of study.yaml in every language that ships. Spanish and Chinese are model-translated.
- en: >
    You are invited to take part in a study of how people judge shapes.
    It takes about 15 minutes.

    We record how you move the pieces, your times, the kind of computer
    and your answers to a few questions, under a random id and without
    your name. The data may be published in that form.

    You may stop at any time. You will get a code with which you can
    have your data erased.
  es: >
    Le invitamos a participar en un estudio sobre cómo juzgan las personas
    las formas. Dura unos 15 minutos.

    Registramos cómo mueve las piezas, sus tiempos, el tipo de equipo y sus
    respuestas a unas preguntas, con un identificador aleatorio y sin su
    nombre. Los datos podrán publicarse de esa forma.

    Puede dejarlo en cualquier momento. Recibirá un código con el que podrá
    pedir que se borren sus datos.
  zh: |
    我们邀请您参加一项关于人们如何判断形状的研究，大约需要 15 分钟。
    我们会记录您如何移动拼块、所用时间、电脑的类型以及您对几个问题的回答。这些数据只对应一个随机编号，不含您的姓名，并可能以这种形式公开。
    您可以随时停止。您会得到一个代码，凭此代码可以要求删除您的数据。
- {en: I am 18 or older., es: Tengo 18 años o más., zh: 我已年满 18 周岁。}
- en: I have read the text above, and I take part of my own free will.
  es: He leído el texto anterior y participo de forma voluntaria.
  zh: 我已阅读以上说明，并自愿参加。
- en: >
    You will see dark shapes, each made of one or more flat puzzle pieces.
    Your task is to match each shape with those pieces.

    Being exact matters more than being fast.
  es: >
    Verá figuras oscuras, cada una formada por una o varias piezas planas de
    un rompecabezas. Su tarea es reproducir cada figura con esas piezas.

    La exactitud importa más que la rapidez.
  zh: |
    您会看到一些深色图形，每个图形由一块或几块平面拼块组成。您的任务是用这些拼块拼出每个图形。
    准确比速度更重要。
- en: >
    Thank you. We give the same shapes to computer models, to learn how
    their sense of position, angle and size compares with people's.
  es: >
    Gracias. Damos las mismas figuras a modelos informáticos, para comparar
    su sentido de la posición, el ángulo y el tamaño con el de las personas.
  zh: |
    谢谢您。我们会把同样的图形交给计算机模型，以比较它们与人对位置、角度和大小的判断。
- {en: Your age in years, es: Su edad en años, zh: 您的年龄（周岁）}
- en: How often have you played the puzzle tangram?
  es: ¿Con qué frecuencia ha jugado al tangram?
  zh: 您玩过多少次七巧板？
- {en: never, es: nunca, zh: 从未玩过}
- {en: a few times, es: algunas veces, zh: 玩过几次}
- {en: often, es: a menudo, zh: 经常玩}
- en: What matters most in this study?
  es: ¿Qué es lo más importante en este estudio?
  zh: 在这项研究中，什么最重要？
- {en: being fast, es: la rapidez, zh: 速度快}
- {en: being exact, es: la exactitud, zh: 准确}
- {en: using few moves, es: hacer pocos movimientos, zh: 移动次数少}
- en: How hard were the tasks?
  es: ¿Qué dificultad tuvieron las tareas?
  zh: 这些题目有多难？
- {en: very easy, es: muy fáciles, zh: 非常容易}
- {en: very hard, es: muy difíciles, zh: 非常难}
- en: Did anything go wrong, or is there anything that you want to tell us?
  es: ¿Hubo algún problema, o quiere contarnos algo?
  zh: 过程中是否遇到问题？您还有什么想告诉我们的吗？
