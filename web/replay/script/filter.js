// The two choices that narrow the list to one tank or one kind of event.

/** @import { Scene } from "./scene.js" */
import { byId } from "./dom.js";
import { causesOf } from "./hits.js";
import { t } from "./language.js";

/**
 * The choices stay from one battle to the next, if it has a tank of that name.
 * @param {Scene} scene
 * @param {() => void} onChange
 */
export function connectFilter(scene, onChange) {
  const tanks = byId("tank-filter", HTMLSelectElement);
  const kinds = byId("kind-filter", HTMLSelectElement);
  const [causes, chosen] = [causesOf(scene), tanks.value];
  const options = scene.tanks.map(({ name }) => new Option(name, name, false, name === chosen));
  tanks.replaceChildren(new Option(t("All tanks"), ""), ...options);
  tanks.onchange = onChange;
  kinds.onchange = onChange;

  return {
    /** @param {number} index A hit belongs to the tanks that fired too. */
    admits(index) {
      const [entry, tank] = [scene.entries[index], tanks.selectedIndex - 1];
      if (!entry || (kinds.value && !kinds.value.split(" ").includes(entry.kind))) return false;
      const shooters = causes.get(index)?.map((order) => order.tank) ?? [];
      return tank < 0 || [entry.tank, entry.other, ...shooters].includes(tank);
    },
    clear() {
      tanks.value = "";
      kinds.value = "";
      onChange();
    },
  };
}
