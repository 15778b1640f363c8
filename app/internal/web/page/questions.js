// The rows of a page of text: the consent's tick boxes, and questions.

/** @import {Question} from "./types.js" */
import { make, setText, verbatim } from "./dom.js";

/** A statement or a question, with the place for a remark about it. */
export class Row {
  /**
   * @param {"div" | "fieldset"} tag
   * @param {string} id
   * @param {HTMLElement[]} parts
   */
  constructor(tag, id, ...parts) {
    this.problem = make("p", { id: `${id}-problem`, class: "problem", role: "alert" });
    this.element = make(tag, { class: "row" }, ...parts, this.problem);
    this.inputs = [...this.element.querySelectorAll("input"), ...this.element.querySelectorAll("textarea")];
    this.inputs.forEach((input) => input.setAttribute("aria-describedby", this.problem.id));
  }

  /** What has been typed or chosen, or "". */
  get reply() {
    return this.inputs.find((input) => input.matches("textarea, [type=text], :checked"))?.value ?? "";
  }

  /** @param {string} [remark] */
  mark(remark) {
    setText(this.problem, remark);
    this.element.classList.toggle("marked", Boolean(remark));
    this.inputs.forEach((input) => input.setAttribute("aria-invalid", String(Boolean(remark))));
    if (remark) {
      this.inputs[0]?.focus();
      this.element.scrollIntoView({ block: "nearest" });
    }
  }
}

/** @type {(statement: string, index: number) => Row} */
export function tickRow(statement, index) {
  const box = make("input", { "type": "checkbox", "aria-required": "true" });
  return new Row("div", `tick-${index}`, make("label", { class: "option" }, box, statement));
}

/** @type {(question: Question, showsStar: boolean) => Row} */
export function questionRow(question, showsStar) {
  const id = `question-${question.id}`;
  const text = question.text + (showsStar && question.required ? " *" : "");
  const required = { "aria-required": String(Boolean(question.required)) };

  if (question.type === "choice" || question.type === "likert") {
    const options = question.type === "choice" ? choices(id, question) : scale(id, question);
    if (!question.required) {
      letUnchoose(options);
    }
    return new Row("fieldset", id, make("legend", {}, text), options);
  }

  const input = question.type === "number" ?
    make("input", { id, ...verbatim, maxlength: "40", ...required }) :
    make("textarea", { id, rows: "2", maxlength: "2000", ...required });
  return new Row("div", id, make("label", { class: "question", for: id }, text), input);
}

/** @type {(name: string, value: string, ...words: (string | HTMLElement | false)[]) => HTMLElement} */
const radio = (name, value, ...words) =>
  make("label", { class: "option" }, make("input", { type: "radio", name, value }), ...words);

/** @type {(name: string, question: Question) => HTMLElement} */
function choices(name, { options = [] }) {
  const isLong = options.join("     ").length > 70;
  return make("div", { class: isLong ? "options long" : "options" }, ...options.map((o) => radio(name, o, o)));
}

/** @type {(name: string, question: Question) => HTMLElement} */
function scale(name, { options = [], points = 0 }) {
  const labels = options.length === points ? options : [options[0], ...Array(points - 2).fill(""), options[1]];
  const each = labels.map((label, i) => radio(name, String(i + 1), `${i + 1} `, label && make("span", {}, label)));
  return make("div", { class: "scale" }, ...each);
}

/**
 * Lets a second click take back the reply to a question that may be left empty.
 * @param {HTMLElement} group
 */
function letUnchoose(group) {
  /** @type {HTMLInputElement | undefined} */
  let chosen;
  group.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement) {
      target.checked = target !== chosen;
      chosen = target.checked ? target : undefined;
    }
  });
}
