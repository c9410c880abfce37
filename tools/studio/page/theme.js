// Light or dark: the system's choice, until the button is pressed.

import { byId } from "./dom.js";

const root = document.documentElement;
root.style.colorScheme = localStorage.getItem("theme") ?? "";

byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === system ? "" : next;
  localStorage.setItem("theme", root.style.colorScheme);
};
