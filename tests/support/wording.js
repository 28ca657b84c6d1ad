// Run in a page that is in the pseudo-language. Lists its text that is English or can't be read whole.
(allowed) => {
  const ATTRIBUTES = ['aria-label', 'aria-valuetext', 'title', 'alt', 'placeholder'];
  const faults = new Set();

  function checkWords(text) {
    const words = text.match(/(?<![\p{L}\p{M}])[a-z]{2,}(?![\p{L}\p{M}])/giu) ?? [];
    if (words.some((word) => !allowed.includes(word))) faults.add(`untranslated: ${text.trim()}`);
  }

  /** The nearest box that hides a part of `lines`. What can be scrolled to is not hidden. */
  function cutter(element, lines) {
    let [scrollsAcross, scrollsDown] = [false, false];
    for (let box = element; box; box = box.parentElement) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(box);
      const isPage = box === document.documentElement;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const across = lines.some((line) => line.left < left - 1 || line.right > right + 1);
      // A line's box is taller than its letters.
      const middles = lines.map((line) => (line.top + line.bottom) / 2);
      const down = middles.some((middle) => middle < top || middle > bottom);
      // Text that spills over the edge of a button or a card is as bad.
      const holds = (overflow) => /hidden|clip/.test(overflow) || box.matches('.button, .card');
      // A hidden scroll bar tells nobody that there is more.
      scrollsAcross ||= overflowX === 'auto' && !box.matches('nav, dialog');
      scrollsDown ||= overflowY === 'auto';
      if (across && !scrollsAcross && (isPage || overflowX === 'auto' || holds(overflowX)))
        return box;
      if (textOverflow === 'ellipsis' && box.scrollWidth > box.clientWidth) return box;
      if (down && !scrollsDown && holds(overflowY)) return box;
      if (box.matches('dialog')) return null;
    }
    return null;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!data.trim() || element.closest('noscript, style')) continue;
    if (!element.closest('[translate=no], kbd, code')) checkWords(data);
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    // A player's name may be cut, but not a word of ours that stands in its place.
    const isName =
      element.closest('bdi') && (element.closest('[translate=no]') || /[a-z]/i.test(data));
    if (!isShown || isName || element.closest('.sr-only') || !/\p{L}/u.test(data)) continue;
    const box = cutter(element, [...range.getClientRects()]);
    if (box) faults.add(`cut off by ${box.localName}.${box.getAttribute('class')}: ${data.trim()}`);
  }
  // Labels name members, and lists show those of other tests too.
  const members = [...document.querySelectorAll('.person bdi, .username')]
    .map(({ textContent }) => textContent.replace(/^@/, ''))
    .sort((a, b) => b.length - a.length);
  for (const name of ATTRIBUTES) {
    for (const element of document.querySelectorAll(`[${name}]`))
      checkWords(members.reduce((text, one) => text.replace(one, ''), element.getAttribute(name)));
  }
  checkWords(document.title);
  return [...faults];
};
