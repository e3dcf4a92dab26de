// Gives each tank a hue. The style sheet makes colours of it that suit the theme.

/** As far apart as ten can be. Blue and orange come first, as colour blindness spares them. */
const HUES = [255, 50, 155, 335, 95, 200, 295, 20, 125, 228];
/** Steps of this many degrees never come back to a hue. */
const GOLDEN_ANGLE = 137.508;

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {number} tank
 */
export function tinted(element, tank) {
  element.classList.add("tinted");
  element.style.setProperty("--hue", String(HUES[tank] ?? (tank * GOLDEN_ANGLE) % 360));
  return element;
}
