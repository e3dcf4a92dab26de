// The page's language. Sentences are written in English, in the markup or in a call of `t`, and the
// element `#translations` holds their Chinese from rbc's one catalogue.

const LANGUAGE_KEY = "rbc/1/language";

/** @type {Record<string, string | undefined>} */
const translations = JSON.parse(document.getElementById("translations")?.textContent ?? "{}");

/** The reader's choice, or else Chinese if the command that wrote the page or the browser uses it. */
export const language = (() => {
  const chosen = new URLSearchParams(location.search).get("lang") ?? storedLanguage();
  const locales = chosen ? [chosen] : [document.documentElement.lang, navigator.language];
  return locales.some((locale) => locale.startsWith("zh")) ? "zh" : "en";
})();

function storedLanguage() {
  try {
    return localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null;
  }
}

/**
 * A sentence in the page's language, with a value in the place of each `{name}`.
 * @param {string} english
 * @param {Record<string, string | number | undefined>} values
 */
export function t(english, values = {}) {
  const sentence = (language === "zh" && translations[english]) || english;
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Parses JSON from rbc, and keeps only this language of each `{"en": …, "zh": …}` in it.
 * @param {string} json
 */
export function readJson(json) {
  return JSON.parse(json, (_, value) => (value?.zh === undefined ? value : value[language]));
}

/** Translates the markup, and connects the button `#language`. It must run before any user's text is shown. */
export function startLanguage() {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  if (language === "zh") translateMarkup();
  const button = document.getElementById("language");
  if (!button) return;
  button.textContent = language === "zh" ? "EN" : "中";
  // VS Code's panels follow the editor's language, and cannot be reloaded.
  button.hidden = location.protocol === "vscode-webview:";
  button.addEventListener("click", () => switchLanguage(language === "zh" ? "en" : "zh"));
}

function translateMarkup() {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.matches("script, style, [translate=no]")) continue;
    const text = node.textContent ?? "";
    const chinese = translations[text.trim().replace(/\s+/g, " ")];
    if (chinese) node.textContent = text.replace(/\S(.*\S)?/s, () => chinese);
  }
  for (const name of ["title", "aria-label"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) {
      element.setAttribute(name, t(element.getAttribute(name) ?? ""));
    }
  }
}

/**
 * The page is loaded again. Its address and its storage hold all that must last.
 * @param {string} other
 */
function switchLanguage(other) {
  try {
    localStorage.setItem(LANGUAGE_KEY, other);
  } catch {
    // The address then holds the choice.
  }
  if (location.search || storedLanguage() !== other) location.search = `lang=${other}`;
  else location.reload();
}
