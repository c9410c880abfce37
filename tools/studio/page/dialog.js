// Asking the designer a question, and telling them what has happened.

import { byId, capitalised, make, withCode } from "./dom.js";

const NOTICE_MS = 5000;

const dialog = byId("dialog", HTMLDialogElement);
const notice = byId("notice");
let timer = 0;

/**
 * Gives the key of the answer that is chosen, or "" for Escape. The first answer has the focus.
 * @param {string} title
 * @param {(Node | string)[]} body
 * @param {Record<string, string>} answers Each button's words, by its key.
 * @returns {Promise<string>}
 */
export function ask(title, body, answers) {
  const buttons = Object.entries(answers).map(([key, words], index) =>
    make(
      "button",
      {
        id: `answer-${key}`,
        className: index ? "" : "primary",
        autofocus: !index,
        onclick: () => dialog.close(key),
      },
      words,
    ),
  );
  dialog.replaceChildren(
    make("h1", { id: "dialog-title" }, title),
    ...body.map((part) => (typeof part === "string" ? make("p", {}, ...withCode(part)) : part)),
    make("div", { className: "answers" }, ...buttons),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) =>
    dialog.addEventListener("close", () => done(dialog.returnValue), { once: true }),
  );
}

/** A failure stays until it is clicked, or until the next notice. @param {string} text */
export function tell(text, { failed = false, stays = false } = {}) {
  clearTimeout(timer);
  notice.replaceChildren(...(text ? withCode(capitalised(text)) : []));
  notice.className = failed ? "failed" : "";
  if (!stays && !failed) timer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

notice.onclick = () => tell("");
