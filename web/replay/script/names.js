// Shortens names to fit a width, so that those which differ still do.

/** More would hardly fit, and each length that is tried costs a measurement. */
const MAX_LETTERS = 16;
const RULER_FONT_SIZE = 100;

const graphemes = new Intl.Segmenter();
const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `bold ${RULER_FONT_SIZE}px system-ui, sans-serif`;

/** @param {string} text Its width in bold is given in ems. */
export function widthOf(text) {
  return ruler ? ruler.measureText(text).width / RULER_FONT_SIZE : text.length;
}

/**
 * A long name loses its middle. Those that are then alike show where they begin to differ
 * instead, and if that is not enough, their number in the list.
 * @param {string[]} names
 * @param {number} width In ems.
 */
export function shortNames(names, width) {
  const spelt = names.map((name) => Array.from(graphemes.segment(name), (it) => it.segment));
  const cut = spelt.map((letters) => fitted(letters, width));
  const differing = spelt.map((letters, index) => {
    const alike = spelt.filter((_, other) => cut[other] === cut[index]);
    const start = letters.findIndex((letter, at) => alike.some((other) => other[at] !== letter));
    return start > 0 ? fitted(["…", ...letters.slice(start)], width) : (cut[index] ?? "");
  });
  return differing.map((label, index) => {
    if (differing.indexOf(label) === differing.lastIndexOf(label)) return label;
    const number = `#${index + 1}`;
    return fitted(spelt[index] ?? [], width - widthOf(number)) + number;
  });
}

/**
 * @param {string[]} letters
 * @param {number} width
 */
function fitted(letters, width) {
  let label = letters.join("");
  let kept = Math.min(letters.length - 1, MAX_LETTERS);
  for (; kept >= 1 && widthOf(label) > width; kept -= 1) {
    label = letters.toSpliced(Math.ceil(kept / 2), letters.length - kept, "…").join("");
  }
  return label;
}
