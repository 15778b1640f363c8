# Model-translated from en.yaml. Have a native speaker read it before you run a study with it.
continue: Continuar
start: Empezar
submit: Enviar
give_up: Saltar esta tarea
keep_best: Terminar con mi mejor intento
undo: Deshacer
redo: Rehacer
fit: Ver todo el tablero
flip: Voltear
list_separator: ", "
sentence_separator: " "

consent.title: Su participación
consent.agree: Acepto
consent.decline: No acepto
consent.unticked: Para participar, marque todas las casillas.
declined.title: No hay problema
declined.text: No se ha guardado nada sobre usted.
hand_back: Por favor, devuelva el equipo.

code.title: Su código es {code}
code.text: >-
  Anótelo o hágale una foto. No guardamos su nombre, así que este código es la única forma de pedir más adelante
  que se borren sus datos.
code.button: Ya tengo el código
code.reminder: Su código para pedir que se borren sus datos es {code}.
welcome.title: Hola de nuevo
welcome.text: El estudio se interrumpió. Continúa donde lo dejó.

card.title: El tamaño de su pantalla
card.text: >-
  Apoye en la pantalla una tarjeta bancaria, u otra del mismo tamaño. Mueva el control hasta que la tarjeta dibujada
  sea exactamente igual de ancha que la suya.
card.slider: Ancho de la tarjeta dibujada
card.done: Es igual de ancha que mi tarjeta
card.skip: No tengo tarjeta

questions.title: Sobre usted
questions.after_title: Unas últimas preguntas
questions.optional: Puede dejar en blanco cualquiera de estas preguntas.
questions.some_required: Responda a las preguntas marcadas con *. Puede dejar las demás en blanco.
questions.all_required: Responda a todas las preguntas.
questions.missing: Responda a esta pregunta.
questions.no_number: Escriba un número.
questions.no_whole_number: Escriba un número entero.
questions.too_low: Escriba un número igual o mayor que {least}.
questions.too_high: Escriba un número igual o menor que {most}.
questions.too_long: Use como máximo {most} caracteres.

instructions.title: Qué hay que hacer
instructions.rules: >-
  Las piezas deben llenar exactamente la figura oscura, sin quedar unas encima de otras. Cada tarea termina cuando
  pulsa Enviar o cuando la salta.
instructions.limits: >-
  La mayoría de las tareas tienen un tiempo límite. Cuando se acaba, su respuesta cuenta tal como la haya dejado.
instructions.lesson: Antes de las tareas hay una breve lección sobre los controles.
comprehension.title: ¿Ha quedado claro?
comprehension.text: "Responda a estas preguntas sobre las instrucciones. Intentos restantes: {tries}."
comprehension.last_try: Si esta vez alguna respuesta es incorrecta, el estudio termina.
comprehension.again: Lea esto una vez más
comprehension.wrong: No todas sus respuestas eran correctas.
screened_out.title: Gracias por su tiempo
screened_out.text: Algunas de sus respuestas sobre las instrucciones no eran correctas, así que el estudio termina aquí.

lesson.step: Lección {step} de {steps}.
lesson.move: >-
  Arrastre la pieza desde la bandeja de la derecha hasta el tablero. Las teclas de flecha la mueven poco a poco.
lesson.rotate: Gire la pieza arrastrando su tirador redondo. También giran la rueda del ratón y las teclas Q y E.
lesson.resize: Agrande o reduzca la pieza arrastrando su tirador cuadrado, o con las teclas Z y X.
lesson.flip: Voltee la pieza, para que quede como en un espejo. Use el botón Voltear o la tecla F.
lesson.undo: Anule ese cambio con el botón Deshacer.
lesson.cover: Ahora cubra la figura oscura con la pieza, con la mayor exactitud posible.
lesson.cover_flipped: >-
  Ahora cubra la figura oscura con la pieza, con la mayor exactitud posible. Si no encaja, voltéela.

numbers.pos: >-
  Colocará las piezas escribiendo números. La x va de 0, en el borde izquierdo, a 10, en el derecho; la y va de 0,
  arriba, a 10, abajo. Escriba la x y la y del punto que hay en el centro de la pieza oscura.
numbers.angle: >-
  El ángulo indica cuánto está girada una pieza en el sentido del reloj, en grados. 90 es un cuarto de vuelta y 180,
  media vuelta. El dibujo pequeño muestra la pieza con ángulo 0. Escriba el ángulo de la pieza oscura.
numbers.size: >-
  El tamaño indica lo grande que es una pieza, en las mismas unidades que la x y la y. En el cuadrado es la longitud
  de un lado. Escriba el tamaño del cuadrado oscuro.
numbers.flip: >-
  Hay una pieza que no es igual a su reflejo. El dibujo pequeño la muestra sin voltear, y la pieza oscura es su
  reflejo. Marque la casilla para voltearla.
numbers.preview: El contorno de color muestra lo que ha escrito. En las tareas reales no hay contorno ni cuadrícula.
numbers.not_yet: Todavía no es eso. Cambie lo que ha escrito hasta que el contorno quede sobre la pieza oscura.

facts.pos: >-
  La imagen va de 0 a 10 en ambas direcciones: la x, de izquierda a derecha, y la y, de arriba abajo. La x y la y de
  una pieza son las de su centro, el punto en el que se mantendría en equilibrio.
facts.angle: El ángulo va en grados, en el sentido del reloj. Cada dibujo pequeño muestra su pieza con ángulo 0.
facts.size: >-
  El tamaño es el lado de la pieza cuadrada. Los lados cortos miden 1 × tamaño en un triángulo pequeño, 1.41 × tamaño
  en el mediano y 2 × tamaño en uno grande. Los lados del paralelogramo miden 1 y 1.41 × tamaño.
facts.flip: Una pieza volteada se refleja de izquierda a derecha antes de girarla.
facts.given: "Datos: {values}"
facts.value: "{field} = {value}"

field.x: x
field.y: "y"
field.angle: ángulo
field.size: tamaño
field.flip: volteada
piece.small_triangle: triángulo pequeño
piece.medium_triangle: triángulo mediano
piece.large_triangle: triángulo grande
piece.square: cuadrado
piece.parallelogram: paralelogramo
piece.numbered: "{number}. {piece}"

ready.title: ¿Todo listo?
break.title: Es hora de un descanso
break.text: Descanse todo el tiempo que quiera.
practice.over: La práctica ha terminado. Ahora empiezan las tareas reales, que sí cuentan.
result.title: Esa era la última tarea
result.time_up: Se acabó el tiempo.
result.right_answer: La respuesta correcta era {answer}.
result.score: Su puntuación en esa tarea fue {score}; 1 es una coincidencia perfecta.

trial.practice: Esto es una práctica.
trial.overlay: Cubra exactamente la figura oscura.
trial.apart: Copie la figura oscura en el tablero vacío, en el mismo lugar que ocupa en el suyo.
trial.feedback: >-
  Copie la figura oscura en el tablero vacío, en el mismo lugar que ocupa en el suyo. Tiene {tries} intentos,
  puntuados de 0 a 1. Cuenta el mejor, y con {threshold} termina la tarea.
trial.numeric: Escriba los números con los que se cubriría exactamente la figura oscura.
trial.no_overlap: Ninguna pieza puede quedar encima de otra.
trial.numeric_check: Para mostrar que está leyendo esto, escriba {x} en la x y {y} en la y.
trial.question: Mire la imagen y responda a la pregunta.
trial.asked: "Puede cambiar: {fields}."
asked.pos: posición
asked.angle: ángulo
asked.size: tamaño
asked.flip: qué cara queda arriba
trial.limit: Tiene {seconds} segundos.
trial.progress: "{trial} de {trials}"
trial.left: Quedan {seconds} s
trial.warning: Queda poco tiempo.
trial.untouched: Todavía no ha cambiado nada. Prepare primero su respuesta, o salte esta tarea.
trial.in_tray: "Ponga primero todas las piezas en el tablero. Aún en la bandeja: {pieces}."
trial.unchanged: Nada ha cambiado desde su último intento, así que no ha gastado ninguno.
trial.scored: El intento {try} de {tries} obtuvo {score}.
trial.no_number: Escriba un número en el campo marcado.
trial.no_size: El tamaño debe ser mayor que 0.
trial.off_canvas: La imagen solo va de 0 a 10. Corrija el campo marcado, o pulse Enviar otra vez para mantenerlo.

quiz.count_hint: un número entero
quiz.outlines: >-
  ¿Qué contorno se puede formar con todas las piezas de arriba? Se pueden girar y voltear, y no deben solaparse.
quiz.1_shape: ¿Qué forma tiene el polígono de la imagen?
quiz.2_sides: ¿Cuántos lados tiene el polígono de la imagen?
quiz.3_lines: >-
  ¿Cuántos segmentos hay en total en la imagen cuyos dos extremos sean vértices o puntos de los lados del polígono?
quiz.4_points: ¿Cuántos puntos hay en total en los lados del polígono, incluidos los vértices?
quiz.5_most_on_a_side: >-
  ¿Cuál es el mayor número de extremos de segmentos, sin contar los vértices, que hay en un mismo lado del polígono?
quiz.6_sides_with_points: ¿Cuántos lados del polígono contienen extremos de segmentos que no son vértices?
option.triangle: triángulo
option.quadrilateral: cuadrilátero
option.pentagon: pentágono
option.hexagon: hexágono
option.none_of_above: ninguna de estas

finished.title: Ha terminado
saving_failed: No se han podido guardar sus respuestas. Avise a la persona que dirige el estudio.
close_refused: El estudio sigue en marcha. Si quiere parar, avise a la persona que lo dirige.

web.title: Un estudio sobre formas
web.bad_link.title: Este enlace no funciona
web.bad_link.text: Está incompleto o ya se ha usado. Pida uno nuevo al equipo de investigación.
web.missing_id.title: Falta su identificador en el enlace
web.missing_id.text: >-
  Sin él no podríamos acreditar su participación. Abra el estudio desde el sitio en el que se inscribió.
web.preview.title: Esto es una vista previa
web.preview.text: >-
  En este estudio se reproducen figuras con piezas de un rompecabezas. Acepte primero la tarea y vuelva a abrirla.
web.taken_part.title: Ya ha empezado este estudio
web.taken_part.text: Continúe en el navegador en el que empezó, o use su código más abajo.
web.full.title: El estudio está completo
web.full.text: >-
  Ahora mismo no quedan plazas. Si viene de un sitio de reclutamiento, devuelva allí el estudio. Gracias por su
  interés.
web.wrong_device.title: Este dispositivo no sirve
web.wrong_device.text: >-
  El estudio no se puede hacer en este tipo de dispositivo. Abra el mismo enlace en una computadora.
web.small_window.title: Su ventana es demasiado pequeña
web.small_window.text: Agrande la ventana, reduzca el zoom o ponga la tableta en horizontal.
web.small_window.or_leave: Si eso no basta, no puede participar con este dispositivo.
web.check_again: Comprobar de nuevo
web.returning.title: Hola de nuevo
web.returning.text: Empezó este estudio en otro navegador. Si continúa aquí, se detendrá allí.
web.elsewhere.title: El estudio está abierto en otro lugar
web.elsewhere.text: Ha seguido en otra pestaña u otro navegador. Si continúa aquí, se detendrá allí.
web.gone.title: El estudio no puede seguir aquí
web.gone.text: >-
  Ha pasado a otro navegador, o se han borrado sus datos. En el primer caso, puede seguir aquí con su código.
web.withdrawn.title: Sus datos se han borrado
web.withdrawn.text: Si viene de un sitio de reclutamiento, devuelva allí el estudio. Puede cerrar esta página.
web.offline: >-
  Se ha perdido la conexión. Deje esta página abierta. Lo que ha hecho se conserva, el reloj se ha detenido y el
  estudio seguirá en cuanto sea posible.
web.exit_code: Su código para el sitio de origen es
web.exit_link: Volver al sitio de origen
web.close: Puede cerrar esta página.
web.someone_else: Empezar de nuevo con otra persona
web.code: Su código
web.cancel: Cancelar
web.unknown_code: No conocemos ese código. Tiene doce letras y cifras, y no es el código de finalización.
web.try_later: Se han probado demasiados códigos. Inténtelo de nuevo dentro de un minuto.
web.no_connection: No hay conexión con el servidor. Inténtelo de nuevo.
web.withdraw.title: Borrar mis datos
web.withdraw.text: >-
  Esto borra para siempre todo lo que ha hecho en este estudio. El equipo de investigación ya no verá que participó,
  por lo que quizá tampoco pueda pagarle.
web.withdraw.button: Borrar para siempre
web.resume.title: Continuar con mi código
web.resume.text: Si empezó en otro navegador, escriba el código que recibió después de aceptar.
web.resume.button: Continuar
web.board: El tablero con sus piezas
web.picture: La imagen de esta tarea
web.zoom_in: Acercar
web.zoom_out: Alejar
