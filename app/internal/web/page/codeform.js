// The two things that a participant can do with their code: have their data erased, and go on in another browser.

/** @import {View} from "./types.js" */
import { button, make, setText, verbatim } from "./dom.js";
import { statusOf, TOO_FAST, UNKNOWN } from "./wire.js";
import { say } from "./words.js";

/**
 * Returns a button that asks for the code in a dialog.
 * @param {"withdraw" | "resume"} purpose
 * @param {(view: View) => void} enter is given the answer, once the dialog has closed
 * @param {(code: string) => Promise<View>} use
 */
export function codeButton(purpose, enter, use) {
  return button(say(`web.${purpose}.title`), () => askForCode(purpose, enter, use), "quiet");
}

/**
 * @param {"withdraw" | "resume"} purpose
 * @param {(view: View) => void} enter
 * @param {(code: string) => Promise<View>} use
 */
function askForCode(purpose, enter, use) {
  const input = make("input", { ...verbatim, autocapitalize: "characters", maxlength: "40" });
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

  let isSending = false; // a code that is sent twice would move the session twice, or be unknown the second time
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) {
      return;
    }

    isSending = true;
    try {
      const view = await use(input.value.trim() || "-");
      dialog.close();
      enter(view);
    } catch (error) {
      setText(problem, explain(error));
    }
    isSending = false;
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {unknown} error */
function explain(error) {
  const status = statusOf(error);
  if (status === UNKNOWN) {
    return say("web.unknown_code");
  }
  return status === TOO_FAST ? say("web.try_later") : say("web.no_connection");
}
