import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { setFragment } from '../../app/router';
import type { SeenStep, Timeline } from '../../net/timeline';
import { isTyping, useWindowEvent } from '../../ui/events';

export interface Position extends SeenStep {
  animate: boolean;
}

const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** Browsers pause animation in a hidden tab, and would play it late, on the player's clock. */
export const mayAnimate = () => !document.hidden && !calm.matches;

/**
 * The position at the timeline's cursor as `seat` saw it, or the one before until that arrives.
 * `present` stands for the latest, where it is known without a fetch.
 */
export function usePosition(
  timeline: Timeline,
  seat: number | null,
  present?: SeenStep,
): Position | null {
  const ply = timeline.ply.value;
  const following = timeline.cursor.value === null;
  const fetched = timeline.steps.value.get(ply);
  const step = (following && present) || (fetched?.seat === seat ? fetched : undefined);
  useEffect(() => {
    if (!step) timeline.want(ply, seat);
  });

  const shown = useRef<Position | null>(null);
  return useMemo(() => {
    const before = shown.current;
    if (!step) return before;
    const animate = before?.ply === step.ply - 1 && mayAnimate();
    shown.current = { ...step, animate };
    return shown.current;
  }, [step]);
}

function plyInAddress(): number | null {
  const digits = location.hash.match(/^#(\d{1,6})$/)?.[1];
  return digits ? Number(digits) : null;
}

/** Ties the cursor to the arrow keys, and to the address, where `#12` is the twelfth move. */
export function useStepping(timeline: Timeline): void {
  useMemo(() => {
    const ply = plyInAddress();
    if (ply !== null) timeline.go(ply);
  }, [timeline]);
  useWindowEvent('hashchange', () => timeline.go(plyInAddress() ?? Infinity));

  const cursor = timeline.cursor.value;
  useLayoutEffect(() => {
    // Browsers limit how often the address may change, and a held key would pass that.
    const timer = setTimeout(() => setFragment(cursor === null ? '' : String(cursor)), 150);
    return () => clearTimeout(timer);
  }, [cursor]);

  useWindowEvent('keydown', (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (modified || event.defaultPrevented || isTyping(event)) return;
    const ply = timeline.ply.peek();
    const target = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: Infinity }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    timeline.go(target);
  });
}
