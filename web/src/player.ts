// What the playground takes from the replay page.

export { byId, html, svg } from "../../src/report/replay/script/dom.js";
export type { Scene } from "../../src/report/replay/script/scene.js";
export { startPlayer } from "../../src/report/replay/script/show.js";
export { connectThemeSwitch } from "../../src/report/replay/script/theme.js";
