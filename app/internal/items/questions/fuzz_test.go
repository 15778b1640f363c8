package questions

import (
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/task"
)

func FuzzRows(f *testing.F) {
	f.Add("sep=;\nquestion;choices;answer;prompt\nWhich?;\"['a', \"\"b\"\"]\";A;x A. a B. b")
	f.Add("question,A,B,answer_option,option_type\nWhich?,A. x,B. y,b,text")
	f.Add("question\toptions\tanswer\nWhich?\tA) x B) y\ty")
	f.Add(`{"data":[{"question":"q","choices":{"A":1,"B":"2"},"answer":"2","image":{"path":"p"}}]}`)
	f.Add(`{"7":{"question":"Up? Options: (a) x (b) y","answer":1,"hint":"h","images":["a",{"path":"b"}]}}`)
	f.Add("question,choices,answer,image_1,image_2\nq,\"['x', None, 'z']\",C,iVBORw0KGg,b.png")
	f.Fuzz(func(t *testing.T, content string) {
		files.Fields(content)
		rows, _ := files.DecodeTable("", []byte(content))
		for _, row := range rows {
			name, err := NameOf(row)
			if err != nil {
				continue
			}
			q, _, err := quizOf(row, "")
			if err != nil {
				continue
			}

			shuffled, _ := task.Variation{Change: task.Shuffled}.Of(q.Item("s", name, 1))
			if shuffled.Quiz.Validate() != nil || strings.Count(name, "/") != 1 {
				t.Errorf("%s is %+v", name, shuffled.Quiz)
			}
		}
	})
}
