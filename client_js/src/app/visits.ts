// What Back and Forward bring back of a page: its scroll position, and what was typed or opened.
import { useState } from 'preact/hooks';

const MAX_VISITS = 30;
/** How long a page may take to grow to where it was left. */
const GROWS_WITHIN = 3000;

interface Visit {
  scroll: number;
  kept: Map<string, unknown>;
}

const visits = new Map<string, Visit>();
let current: Visit = { scroll: 0, kept: new Map() };
let stopRestoring = () => {};

// The browser would scroll before the page has its content.
history.scrollRestoration = 'manual';
for (const type of ['wheel', 'pointerdown', 'keydown']) {
  addEventListener(type, () => stopRestoring(), { passive: true });
}

function restoreScroll(top: number): void {
  stopRestoring();
  scrollTo(0, top);
  if (!top) return;
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  stopRestoring = () => growth.disconnect();
  setTimeout(stopRestoring, GROWS_WITHIN);
}

export function newVisit(): string {
  return Math.random().toString(36).slice(2);
}

export function enterVisit(id: string): void {
  const visit = visits.get(id) ?? { scroll: 0, kept: new Map() };
  if (visit === current) return;
  current.scroll = scrollY;
  current = visit;
  visits.delete(id);
  visits.set(id, visit);
  for (const old of [...visits.keys()].slice(0, -MAX_VISITS)) visits.delete(old);
  restoreScroll(visit.scroll);
}

/** Hands a value to `useKept` on the page that `navigate` has just opened. */
export function keep(name: string, value: unknown): void {
  current.kept.set(name, value);
}

/** Like `useState`, but Back and Forward find the value again. `name` is unique on its page. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [{ kept }] = useState(current);
  const [value, setValue] = useState(() => (kept.has(name) ? (kept.get(name) as Value) : initial));
  const change = (next: Value) => {
    kept.set(name, next);
    setValue(() => next);
  };
  return [value, change];
}
