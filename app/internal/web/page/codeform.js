// The two things that a participant can do with their code: have their data erased, and go on in another browser.

import { button, make, setText } from "./dom.js";
import { Refusal, TOO_FAST, UNKNOWN } from "./wire.js";
import { say } from "./words.js";

/**
 * Returns a button that asks for the code in a dialog.
 * @param {"withdraw" | "resume"} purpose
 * @param {(code: string) => Promise<void>} use
 */
export function codeButton(purpose, use) {
  return button(say(`web.${purpose}.title`), () => askForCode(purpose, use), "quiet");
}

/**
 * @param {"withdraw" | "resume"} purpose
 * @param {(code: string) => Promise<void>} use
 */
function askForCode(purpose, use) {
  const input = make("input", { type: "text", autocomplete: "off", autocapitalize: "characters", maxlength: "40" });
  const problem = make("p", { class: "problem", role: "alert" });
  const form = make("form", {},
    make("h2", { id: "dialog-title" }, say(`web.${purpose}.title`)),
    make("p", {}, say(`web.${purpose}.text`)),
    make("label", {}, say("web.code"), input),
    problem,
    make("div", { class: "buttons" },
      make("button", { class: "primary" }, say(`web.${purpose}.button`)),
      button(say("web.cancel"), () => dialog.close())),
  );
  const dialog = make("dialog", { "aria-labelledby": "dialog-title" }, form);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await use(input.value.trim() || "-");
      dialog.close();
    } catch (error) {
      setText(problem, explain(error));
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {unknown} error */
function explain(error) {
  const status = error instanceof Refusal ? error.status : 0;
  if (status === UNKNOWN) {
    return say("web.unknown_code");
  }
  return status === TOO_FAST ? say("web.try_later") : say("web.no_connection");
}
