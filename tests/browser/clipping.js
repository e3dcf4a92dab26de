// Finds text that is cut off, or that lies on top of other text.

/** Runs in the page. Text that can be scrolled to is not cut off, except sideways in `UNSCROLLED`. */
function unreadableTexts() {
  const UNSCROLLED = "#ranking .scroller, .output, #caption, dialog, html";
  const top = document.querySelector("dialog[open], :popover-open") ?? document.body;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const [faults, shown] = [[], []];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [parent, text] = [node.parentElement, node.textContent.trim().slice(0, 30)];
    const isVisible = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    // The editor lays out its own text, and a notice covers the page on purpose.
    if (!text || !isVisible || parent.closest(".cm-editor, #notice, #remark, select, title")) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      // A line's box is higher than its letters, and may end in a space.
      const [down, across] = [line.height / 4, Math.min(line.width / 2, line.height / 2)];
      const box = { left: line.left + 1, right: line.right - across, top: line.top + down, bottom: line.bottom - down };
      let isInSight = line.width > 0;
      for (let frame = parent; frame && isInSight; frame = frame === top ? document.documentElement : frame.parentElement) {
        const isPage = frame === document.documentElement;
        const { overflowX, overflowY } = getComputedStyle(frame);
        if (overflowX === "visible" && !isPage) continue;
        const edge = isPage ? { left: 0, right: innerWidth } : frame.getBoundingClientRect();
        const isBeside = box.left < edge.left || box.right > edge.right;
        const isBeyond = box.top < edge.top || box.bottom > edge.bottom;
        const isNarrow = innerWidth < 800 && frame.matches(UNSCROLLED);
        const isCut = isBeside && (overflowX === "hidden" || isNarrow);
        if (isCut || (isBeyond && (overflowY === "hidden" || frame.id === "caption"))) {
          faults.push(`"${text}" is cut off by ${frame.id || frame.className || frame.localName}`);
        }
        isInSight = !isBeside && !isBeyond;
      }
      if (isInSight && !parent.closest("svg")) shown.push({ ...box, node, text });
    }
  }
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  shown.forEach((one, index) => {
    const other = shown.slice(0, index).find((it) => it.node !== one.node && meet(one, it));
    if (other) faults.push(`"${one.text}" lies on "${other.text}"`);
  });
  return [...new Set(faults)];
}

export const SCREENS = [320, 360, 390, 1366].flatMap((width) =>
  ["en-GB", "zh-CN"].map((locale) => ({ locale, viewport: { width, height: width < 800 ? 700 : 680 } })),
);

/** Gives a function that looks at the page as it is, and a list of what it has found. */
export function inspectorOf(page, { locale, viewport }) {
  const faults = [];
  const inspect = async (screen) => {
    faults.push(...(await page.evaluate(unreadableTexts)).map((fault) => `${screen}: ${fault}`));
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${screen}-${viewport.width}-${locale}.png` });
  };
  return { inspect, faults };
}
