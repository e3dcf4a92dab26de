// The caption under the field. It tells every hit of an instant, whatever else happens in it.

/** @import { Moment, Scene, View } from "./scene.js" */
import { byId, html } from "./dom.js";
import { hitsOf } from "./hits.js";
import { language, t } from "./language.js";
import { isOver } from "./motion.js";
import { seconds } from "./sixths.js";
import { reasonOf, verdictOf } from "./summary.js";

/** @typedef {{kind: string, text: string}} CaptionLine */

const AND = new Intl.ListFormat({ en: "en-GB", zh: "zh" }[language]);

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function captionView(scene) {
  const caption = byId("caption", HTMLElement);
  const hits = hitsOf(scene);

  /** @type {(time: number, latest: number) => CaptionLine[]} */
  const hitsAt = (time, latest) => {
    const all = hits.filter((hit) => hit.time === time && hit.entry <= latest);
    const names = all.map(({ tank }) => scene.tanks[tank]?.name ?? "");
    const text = all.length > 1 ? t("{tanks} are hit", { tanks: AND.format(names) }) : all[0]?.text;
    return text ? [{ kind: "hit", text: `${seconds(time)} · ${text}` }] : [];
  };

  /** @type {(moment: Moment) => CaptionLine[]} */
  const linesAt = (moment) => {
    const subject = scene.entries[moment.subject];
    if (!subject || (isOver(scene, moment) && (scene.result || subject.time < moment.time))) {
      const verdict = { kind: "verdict", text: `${verdictOf(scene)} · ${reasonOf(scene)}` };
      return [...hitsAt(moment.time, moment.entry), verdict];
    }
    const { kind, time, text } = subject;
    if (kind === "hit") return hitsAt(time, moment.entry);
    return [...hitsAt(moment.time, moment.entry), { kind, text: `${seconds(time)} · ${text}` }];
  };

  return (moment) => {
    const lines = linesAt(moment);
    // Equal text is left alone, so that a screen reader does not repeat it.
    if (lines.map(({ text }) => text).join("") === caption.textContent) return;
    caption.replaceChildren(...lines.map(({ kind, text }) => html("p", { class: kind }, text)));
    caption.scrollTop = 0;
  };
}
