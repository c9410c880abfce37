// Small controls that several parts of the page share.

import { capitalised, make, withCode } from "./dom.js";

/**
 * Shows what the compiler has said. The place is given only for a card other than the open one.
 * @param {HTMLElement} parent
 * @param {import("./edit/types.js").Problem[]} problems
 * @param {number} [openCard]
 */
export function showProblems(parent, problems, openCard) {
  const key = JSON.stringify(problems.map(({ message, hint }) => [message, hint]));
  if (key === (parent.dataset.shown ?? "[]")) return;
  parent.dataset.shown = key;
  const paragraphs = problems.map(({ message, hint, isError, card, place }) =>
    make(
      "p",
      { className: isError ? "error" : "warning" },
      ...withCode(capitalised(message)),
      card && card !== openCard && place ? ` (${place})` : "",
      ...(hint ? [make("span", { className: "muted" }, ...withCode(capitalised(hint)))] : []),
    ),
  );
  parent.replaceChildren(...paragraphs);
}

/**
 * A swatch that opens the system's colour picker.
 * @param {(color: string) => void} onInput Hears each colour that the pointer passes.
 * @param {(color: string) => void} onChange Hears the one that is chosen.
 */
export function colorPicker(onInput, onChange) {
  const element = make("input", { type: "color", ariaLabel: "Pick a colour" });
  element.oninput = () => onInput(element.value);
  element.onchange = () => onChange(element.value);
  const canvas = make("canvas").getContext("2d");
  /** @param {string} color As CSS writes it. */
  const show = (color) => {
    const isColor = CSS.supports("color", color);
    element.classList.toggle("blank", !isColor);
    if (!canvas || !isColor) return;
    // A canvas spells any opaque colour as `#rrggbb`, which is all that the picker takes.
    canvas.fillStyle = color;
    const spelled = String(canvas.fillStyle);
    if (spelled.startsWith("#") && element.value !== spelled) element.value = spelled;
  };
  return { element, show };
}

/** @param {(file: File) => void} take */
export function chooseFile(take) {
  const input = make("input", { type: "file", accept: ".png,.jpg,.jpeg,.webp,.svg" });
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}

/** @param {HTMLElement} area @param {(file: File, event: DragEvent) => void} take */
export function onFileDrop(area, take) {
  area.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    area.classList.add("dropping");
  };
  area.ondragleave = () => area.classList.remove("dropping");
  area.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    area.classList.remove("dropping");
    if (!file) return;
    event.preventDefault();
    take(file, event);
  };
}
