// Shortens names to fit above their tanks.

/** More would hardly fit, and each length that is tried costs a measurement. */
const MOST_LETTERS = 12;
const RULER_FONT_SIZE = 100;

const graphemes = new Intl.Segmenter();
const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `bold ${RULER_FONT_SIZE}px system-ui, sans-serif`;

/**
 * The name, with its middle left out if need be: long names often differ only at one end.
 * @param {string} name
 * @param {number} width In ems.
 */
export function fitted(name, width) {
  const letters = Array.from(graphemes.segment(name), ({ segment }) => segment);
  let label = name;
  for (let kept = Math.min(letters.length - 1, MOST_LETTERS); kept >= 2; kept -= 1) {
    if (!ruler || ruler.measureText(label).width <= width * RULER_FONT_SIZE) break;
    const tail = Math.floor(kept / 2);
    label = [...letters.slice(0, kept - tail), "…", ...letters.slice(-tail)].join("");
  }
  return label;
}
