// The rows of the list: an event, its line of the script, and for a shot's end, its order.

/** @import { NumberedEntry } from "./hits.js" */
/** @import { Quotation, Scene } from "./scene.js" */
import { tinted } from "./colours.js";
import { button, html } from "./dom.js";
import { causesOf } from "./hits.js";
import { t } from "./language.js";
import { seconds } from "./sixths.js";

/**
 * @typedef {(file: string, line: number) => (() => void) | undefined} LineFinder
 * Gives what leads to a line, unless the page cannot show that file.
 */

/** Only the lit row's buttons are stops for the Tab key, since there may be thousands. */
const UNTABBED = { tabindex: -1 };

/**
 * @param {Scene} scene
 * @param {(entry: number) => void} showOrder
 * @param {LineFinder} [findLine]
 */
export function rowsOf(scene, showOrder, findLine) {
  const causes = causesOf(scene);

  /** @param {NumberedEntry} order */
  const linkTo = ({ entry, tank, time, quotation }) => {
    const text = t("Go to {tank}'s order at {time}", { tank: scene.tanks[tank]?.name, time: seconds(time) });
    const link = button(UNTABBED, text, (event) => {
      // Or else the click would go on to choose this row.
      event.stopPropagation();
      showOrder(entry);
    });
    const source = scene.quotations[quotation ?? -1];
    const place = source ? [placeOf(source, findLine)] : [];
    return [html("span", { class: "source" }, link), ...place];
  };

  return scene.entries.map(({ time, kind, tank, text, quotation }, index) => {
    const row = html(
      "div",
      { class: `entry ${kind}`, role: "listitem" },
      html("span", { class: "time" }, seconds(time)),
      html("span", { class: "text" }, text),
    );
    const source = scene.quotations[quotation ?? -1];
    if (source) row.append(quoted(source, scene.lines), placeOf(source, findLine));
    row.append(...(causes.get(index) ?? []).flatMap(linkTo));
    return tinted(row, tank);
  });
}

/**
 * @param {Quotation} quotation
 * @param {string[]} lines
 */
function quoted({ before, marked, after, whole }, lines) {
  const parts = [before, html("mark", {}, marked), after];
  const [code, line] = [html("code", {}, ...parts), lines[whole ?? -1]];
  if (line === undefined) return html("span", { class: "source" }, code);
  const toggle = button({ ...UNTABBED, "aria-expanded": false }, t("Whole line"), () => {
    const opens = toggle.ariaExpanded === "false";
    toggle.ariaExpanded = String(opens);
    toggle.textContent = opens ? t("Less") : t("Whole line");
    code.replaceChildren(...(opens ? [line] : parts));
  });
  return html("span", { class: "source" }, code, " ", toggle);
}

/**
 * @param {Quotation} quotation
 * @param {LineFinder} [findLine]
 */
function placeOf({ file, line, place }, findLine) {
  const attributes = { class: "place", title: `${file}:${line}` };
  const showLine = findLine?.(file, line);
  if (!showLine) return html("bdi", attributes, place);
  return button({ ...attributes, ...UNTABBED, dir: "auto" }, place, showLine);
}
