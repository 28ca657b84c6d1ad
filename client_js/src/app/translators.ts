// A browser's translator swaps the page's text nodes for its own. Preact would go on writing to
// the old ones, and clocks, scores and turns would freeze. So before a swapped text changes or
// goes, the swap is undone. The translator then takes up the new text.
import { options, type VNode } from 'preact';

interface Swap {
  changes: MutationRecord[];
  /** What each of Preact's nodes said when it was swapped. */
  said: Map<Node, string | null>;
}

const ours = new WeakSet<Node>();
/** By the nodes that were taken out, and by those that were put in. */
const swaps = new WeakMap<Node, Swap>();

function noteSwaps(records: MutationRecord[]): void {
  const displaced = (node: Node) => (ours.has(node) || swaps.has(node)) && !node.parentNode;
  const byParent = new Map<Node, Swap>();
  for (const { target, removedNodes } of records) {
    for (const node of [...removedNodes].filter(displaced)) {
      const swap = byParent.get(target) ?? swaps.get(node) ?? { changes: [], said: new Map() };
      byParent.set(target, swap);
      if (ours.has(node)) swap.said.set(node, node.nodeValue);
      swaps.set(node, swap);
    }
  }
  for (const record of records) {
    const swap = byParent.get(record.target);
    swap?.changes.push(record);
    if (swap) for (const node of record.addedNodes) swaps.set(node, swap);
  }
}

function undo({ changes }: Swap): void {
  for (const { target, addedNodes, removedNodes, nextSibling } of changes.toReversed()) {
    const place = [...addedNodes, nextSibling].find((node) => node?.parentNode === target);
    for (const node of removedNodes) target.insertBefore(node, place ?? null);
    for (const node of addedNodes) if (node.parentNode === target) target.removeChild(node);
    for (const node of [...addedNodes, ...removedNodes]) swaps.delete(node);
  }
}

/** `__e` is where Preact keeps a node's DOM, as its own add-ons know. */
function textOf(vnode: VNode): Node | undefined {
  return vnode.type ? undefined : (vnode as VNode & { __e?: Node }).__e;
}

export function keepTextLiveUnderTranslators(): void {
  const observer = new MutationObserver(noteSwaps);
  observer.observe(document.body, { childList: true, subtree: true });
  const reclaim = (text: Node, going: boolean) => {
    const swap = swaps.get(text);
    if (!swap || (!going && swap.said.get(text) === text.nodeValue)) return;
    noteSwaps(observer.takeRecords());
    undo(swap);
    observer.takeRecords();
  };

  const { diffed, unmount } = options;
  options.diffed = (vnode) => {
    const text = textOf(vnode);
    if (text) {
      ours.add(text);
      reclaim(text, false);
    }
    diffed?.(vnode);
  };
  options.unmount = (vnode) => {
    const text = textOf(vnode);
    if (text) {
      reclaim(text, true);
      ours.delete(text);
    }
    unmount?.(vnode);
  };
}
