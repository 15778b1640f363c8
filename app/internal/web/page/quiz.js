// The middle of a trial that is a question about a picture.

/** @import {Actions, Quiz} from "./types.js" */
/** @import {WorkArea} from "./work.js" */
import { button, make, setText } from "./dom.js";
import { say } from "./words.js";

/** @type {(quiz: Quiz, picture: HTMLImageElement | undefined, actions: Actions) => WorkArea} */
export function quizArea({ hint, text, answers, options }, picture, actions) {
  /** @type {(answer: string) => void} */
  const said = (answer) => actions.ask({ kind: "answer", answer });
  if (picture) {
    picture.alt = say("web.picture");
    picture.style.maxHeight = `${2 * picture.naturalHeight}px`;
  }

  const controls = answers ? choices(answers, options, said) : count(said);
  const element = make("div", { class: "quiz" },
    picture, hint && make("p", {}, hint), make("p", { id: "question" }, text), controls);
  return { element, focus: controls.querySelector("input") ?? undefined, hasOwnButtons: true };
}

/** @type {(answers: string[], options: string[] | undefined, said: (answer: string) => void) => HTMLElement} */
function choices(answers, options, said) {
  const buttons = answers.map((answer, i) =>
    button(options?.[i] ? `${answer}. ${options[i]}` : answer, () => said(answer)));
  const style = options ? "answers listed" : "answers";
  return make("div", { "class": style, "role": "group", "aria-labelledby": "question" }, ...buttons);
}

/** @type {(said: (answer: string) => void) => HTMLElement} */
function count(said) {
  const input = make("input", {
    "type": "text",
    "inputmode": "numeric",
    "autocomplete": "off",
    "placeholder": say("quiz.count_hint"),
    "aria-labelledby": "question",
  });
  const problem = make("span", { class: "problem", role: "alert" });
  const submit = () => {
    const digits = input.value.normalize("NFKC").trim();
    if (/^\d{1,9}$/.test(digits)) {
      said(String(Number(digits)));
    } else {
      setText(problem, say("questions.no_whole_number"));
    }
  };

  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      submit();
    }
  });
  return make("div", { class: "answers" }, input, button(say("submit"), submit, "primary"), problem);
}
