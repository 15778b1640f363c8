// @ts-check
"use strict";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} [truth] SVG path data; a question has none
 * @property {string} [text] a question with its right answer
 */

/**
 * @typedef {object} Answer
 * @property {number} i the index of its item
 * @property {number} v its score
 * @property {string} [p] its pieces, as SVG path data
 * @property {string} [r] a remark
 */

const cardsAtOnce = 120;

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
function element(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @type {{items: Item[], answers: Answer[], cells: number[][]}} */
const data = JSON.parse(element("#data").textContent || "{}");

/** @type {Answer[]} the open cell's answers that have no card yet */
let waiting = [];

/**
 * @param {Answer} answer
 * @returns {DocumentFragment}
 */
function cardOf(answer) {
  const item = data.items[answer.i];
  const template = /** @type {HTMLTemplateElement} */ (element("template"));
  const card = document.importNode(template.content, true);

  if (item.truth) {
    element("path:first-child", card).setAttribute("d", item.truth);
    element("path:last-child", card).setAttribute("d", answer.p || "");
    element("b", card).textContent = "exact IoU " + answer.v.toFixed(3);
  } else {
    element("svg", card).remove();
    element("b", card).textContent = answer.v ? "right" : "wrong";
  }
  element("span", card).textContent = [item.id, item.text, answer.r].filter(Boolean).join(" · ");
  return card;
}

function showMore() {
  element("#items").append(...waiting.splice(0, cardsAtOnce).map(cardOf));
  element("#more").hidden = waiting.length === 0;
}

/** @param {HTMLElement} button */
function openCell(button) {
  const row = /** @type {HTMLTableRowElement} */ (button.closest("tr"));
  waiting = data.cells[Number(button.dataset.cell)].map(i => data.answers[i]);
  waiting.sort((a, b) => a.v - b.v);

  element("#heading").textContent = `${row.cells[0].textContent}: ${waiting.length} answers, the worst first`;
  element("#items").replaceChildren();
  showMore();
  /** @type {HTMLDialogElement} */ (element("dialog")).showModal();
}

/** Paper cannot scroll, so a table that is wider than the page is printed smaller. */
function fitTablesToPaper() {
  const paperWidth = 670; // CSS pixels between the margins of A4
  const printScale = 12 / 15; // of the text on paper to that on the screen

  for (const table of document.querySelectorAll("table")) {
    table.style.width = "min-content";
    const fit = Math.min(1, paperWidth / (printScale * table.offsetWidth));
    table.style.width = "";
    table.style.setProperty("--fit", String(fit));
  }
}

element("#more").onclick = showMore;
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.cell) {
    button.onclick = () => openCell(button);
  }
}
fitTablesToPaper();
