# Simplified Chinese, model-translated from en.yaml. Have a native speaker read it before you run a study with it.
continue: 继续
start: 开始
submit: 提交
give_up: 跳过此题
keep_best: 以最好的一次结束
undo: 撤销
redo: 重做
fit: 显示整个画板
flip: 翻面
list_separator: 、
sentence_separator: ""

consent.title: 参与说明
consent.agree: 我同意
consent.decline: 我不同意
consent.unticked: 如要参加，请勾选所有选项。
declined.title: 没关系
declined.text: 我们没有保存任何关于您的信息。
hand_back: 请把电脑交还给工作人员。

code.title: 您的代码是 {code}
code.text: 请记下或拍下这个代码。我们不保存您的姓名，日后如要删除您的数据，只能凭此代码。
code.button: 我已记下代码
code.reminder: 用于删除您的数据的代码是 {code}。
welcome.title: 欢迎回来
welcome.text: 研究曾被中断，现在从中断处继续。

card.title: 屏幕的大小
card.text: 请把银行卡或同样大小的卡片贴在屏幕上，移动滑块，直到图中的卡片与您的卡片一样宽。
card.slider: 图中卡片的宽度
card.done: 已和我的卡片一样宽
card.skip: 我没有卡片

questions.title: 关于您
questions.after_title: 最后几个问题
questions.optional: 以下问题都可以不答。
questions.some_required: 请回答标有 * 的问题，其余问题可以不答。
questions.all_required: 请回答所有问题。
questions.missing: 请回答这个问题。
questions.no_number: 请输入一个数字。
questions.no_whole_number: 请输入一个整数。
questions.too_low: 请输入不小于 {least} 的数字。
questions.too_high: 请输入不大于 {most} 的数字。
questions.too_long: 请不要超过 {most} 个字。

instructions.title: 任务说明
instructions.rules: 拼块必须正好填满深色图形，并且不能互相重叠。按下“提交”或跳过后，该题即结束。
instructions.limits: 大多数题目有时间限制。时间到时，以您当时的答案为准。
instructions.lesson: 开始做题之前有一段简短的操作教学。
comprehension.title: 都清楚了吗？
comprehension.text: 请回答以下关于任务说明的问题。剩余机会：{tries} 次。
comprehension.last_try: 如果这次有答案不正确，研究就会结束。
comprehension.again: 请再读一遍
comprehension.wrong: 您的回答并非全部正确。
screened_out.title: 感谢您抽出时间
screened_out.text: 您对任务说明的部分回答不正确，研究到此结束。

lesson.step: 教学第 {step} 步，共 {steps} 步。
lesson.move: 把拼块从右侧的托盘拖到画板上。用方向键可以微调位置。
lesson.rotate: 拖动圆形手柄来旋转拼块。也可以用鼠标滚轮或 Q、E 键旋转。
lesson.resize: 拖动方形手柄，或按 Z、X 键，把拼块放大或缩小。
lesson.flip: 把拼块翻面，使它变成镜像。请按“翻面”按钮或 F 键。
lesson.undo: 按“撤销”按钮取消刚才的操作。
lesson.cover: 现在请用拼块尽量准确地盖住深色图形。
lesson.cover_flipped: 现在请用拼块尽量准确地盖住深色图形。如果对不上，请把它翻面。

numbers.pos: 您将通过输入数字来放置拼块。x 从左边缘的 0 到右边缘的 10，y 从上边缘的 0 到下边缘的 10。请输入深色拼块中心那个点的 x 和 y。
numbers.angle: 角度表示拼块顺时针转过的度数。90 是四分之一圈，180 是半圈。小图显示角度为 0 时的拼块。请输入深色拼块的角度。
numbers.size: 大小的单位与 x、y 相同。对正方形来说，大小就是边长。请输入深色正方形的大小。
numbers.flip: 有一种拼块与它的镜像不同。小图是它未翻面的样子，深色拼块是它的镜像。请勾选方框把它翻面。
numbers.preview: 彩色轮廓显示您输入的结果。正式题目中没有轮廓和网格。
numbers.not_yet: 还不对。请修改输入，直到轮廓与深色拼块重合。

facts.pos: 图片在两个方向上都是从 0 到 10：x 从左到右，y 从上到下。拼块的 x 和 y 是指它的中心，也就是能让它保持平衡的那一点。
facts.angle: 角度以度为单位，按顺时针计算。每幅小图显示角度为 0 时的拼块。
facts.size: 大小是正方形拼块的边长。小三角形的短边为大小的 1 倍，中三角形为 1.41 倍，大三角形为 2 倍。平行四边形的边分别为 1 倍和 1.41 倍。
facts.flip: 翻面的拼块先左右镜像，再旋转。
facts.given: 已知：{values}
facts.value: "{field} = {value}"

field.x: x
field.y: "y"
field.angle: 角度
field.size: 大小
field.flip: 已翻面
piece.small_triangle: 小三角形
piece.medium_triangle: 中三角形
piece.large_triangle: 大三角形
piece.square: 正方形
piece.parallelogram: 平行四边形
piece.numbered: "{number}. {piece}"

ready.title: 准备好了吗？
break.title: 休息一下
break.text: 您想休息多久都可以。
practice.over: 练习结束。现在开始正式题目，这些题目会计入结果。
result.title: 这是最后一题
result.time_up: 时间到了。
result.right_answer: 正确答案是 {answer}。
result.score: 您这道题的得分是 {score}，1 表示完全吻合。

trial.practice: 这是练习。
trial.overlay: 请正好盖住深色图形。
trial.apart: 请在空白画板上照样拼出深色图形，位置要与它在自己画板上的位置相同。
trial.feedback: 请在空白画板上照样拼出深色图形，位置要与它在自己画板上的位置相同。您有 {tries} 次机会，每次得分在 0 到 1 之间，以最好的一次为准；得分达到 {threshold} 时该题结束。
trial.numeric: 请输入数字，使拼块正好盖住深色图形。
trial.no_overlap: 拼块不能互相重叠。
trial.numeric_check: 为确认您在阅读这段话，请在 x 中输入 {x}，在 y 中输入 {y}。
trial.question: 请看图回答问题。
trial.asked: 您可以改变：{fields}。
asked.pos: 位置
asked.angle: 角度
asked.size: 大小
asked.flip: 哪一面朝上
trial.limit: 您有 {seconds} 秒。
trial.progress: 第 {trial} 题，共 {trials} 题
trial.left: 还剩 {seconds} 秒
trial.warning: 时间快到了。
trial.untouched: 您还没有做任何改动。请先作答，或跳过此题。
trial.in_tray: 请先把所有拼块放到画板上。仍在托盘中：{pieces}。
trial.unchanged: 与上一次相比没有任何改动，因此没有用掉机会。
trial.scored: 第 {try} 次（共 {tries} 次）得分 {score}。
trial.no_number: 请在标出的方框中输入数字。
trial.no_size: 大小必须大于 0。
trial.off_canvas: 图片的范围只是 0 到 10。请修改标出的方框，或再按一次“提交”以保留它。

quiz.count_hint: 一个整数
quiz.outlines: 用上方的全部拼块可以拼出哪个轮廓？拼块可以旋转和翻面，但不能重叠。
quiz.1_shape: 图中的多边形是什么形状？
quiz.2_sides: 图中的多边形有几条边？
quiz.3_lines: 图中共有多少条线段，其两个端点都是多边形的顶点或边上的点？
quiz.4_points: 多边形的边上共有多少个点（包括顶点）？
quiz.5_most_on_a_side: 多边形的任意一条边上最多有几个端点（不包括顶点）？
quiz.6_sides_with_points: 多边形有几条边上含有不是顶点的端点？
option.triangle: 三角形
option.quadrilateral: 四边形
option.pentagon: 五边形
option.hexagon: 六边形
option.none_of_above: 以上都不是

finished.title: 已完成
saving_failed: 暂时无法保存您的答案。请告知研究人员。
close_refused: 研究仍在进行。如要停止，请告知研究人员。

web.title: 关于形状的研究
web.bad_link.title: 此链接无效
web.bad_link.text: 链接不完整或已被使用。请向研究人员索取新的链接。
web.missing_id.title: 链接中缺少您的编号
web.missing_id.text: 没有编号，我们就无法确认您的参与。请从您报名的网站打开本研究。
web.preview.title: 这是预览
web.preview.text: 在本研究中，您要用拼块拼出图形。请先接受任务，然后重新打开。
web.taken_part.title: 您已经开始过本研究
web.taken_part.text: 请在您开始时使用的浏览器中继续，或在下方使用您的代码。
web.full.title: 名额已满
web.full.text: 目前所有名额都已占满。如果您来自招募网站，请在那里退回本研究。感谢您的关注。
web.wrong_device.title: 此设备不适用
web.wrong_device.text: 本研究无法在此类设备上进行。请在电脑上打开同一链接。
web.small_window.title: 您的窗口太小
web.small_window.text: 请放大窗口、缩小页面，或把平板电脑横过来。
web.small_window.or_leave: 如果仍然不行，您就无法用这台设备参加。
web.check_again: 重新检查
web.returning.title: 欢迎回来
web.returning.text: 您已在另一个浏览器中开始本研究。如果在这里继续，那边就会停止。
web.elsewhere.title: 研究已在别处打开
web.elsewhere.text: 研究已在另一个标签页或浏览器中继续。如果在这里继续，那边就会停止。
web.gone.title: 研究无法在这里继续
web.gone.text: >-
  研究已转到另一个浏览器，或者您的数据已被删除。如果只是转到了别处，您可以用代码在这里继续。
web.withdrawn.title: 您的数据已删除
web.withdrawn.text: 如果您来自招募网站，请在那里退回本研究。您可以关闭此页面。
web.offline: 连接已中断。请不要关闭此页面。您已完成的内容都会保留，计时已暂停，连接恢复后研究会继续。
web.exit_code: 您在招募网站上使用的代码是
web.exit_link: 返回招募网站
web.close: 您可以关闭此页面。
web.someone_else: 换一个人重新开始
web.code: 您的代码
web.cancel: 取消
web.unknown_code: 没有这个代码。它由十二个字母和数字组成，不是完成代码。
web.try_later: 尝试的代码过多。请一分钟后再试。
web.no_connection: 无法连接服务器。请重试。
web.withdraw.title: 删除我的数据
web.withdraw.text: 这将永久删除您在本研究中的全部数据。研究人员将无法再看到您参加过，因此也可能无法向您支付报酬。
web.withdraw.button: 永久删除
web.resume.title: 用我的代码继续
web.resume.text: 如果您是在另一个浏览器中开始的，请输入同意参加后得到的代码。
web.resume.button: 继续
web.board: 放有拼块的画板
web.picture: 本题的图片
web.zoom_in: 放大
web.zoom_out: 缩小
