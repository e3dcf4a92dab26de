// What the playground takes from the replay page.

export { byId, html, svg } from "../replay/script/dom.js";
export { language, readJson, startLanguage, t } from "../replay/script/language.js";
export type { Scene } from "../replay/script/scene.js";
export { startPlayer } from "../replay/script/show.js";
export { connectThemeSwitch } from "../replay/script/theme.js";
export type { LineFinder } from "../replay/script/rows.js";
