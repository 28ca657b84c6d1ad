// Keeps the second tap of a double tap from answering a question that nobody has seen yet.
import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

/** Longer than a double tap, and shorter than it takes to read a question and answer it. */
const MOMENT = 350;
/** A page that a tap has asked for may take this long to come. */
const PAGE_COMES_WITHIN = 1000;

let lastPress = -Infinity;
const uncoverings = signal(0);

/** True for a moment whenever `meaning` changes, and with `atFirst` after the first render too. */
export function useJustChanged(meaning?: unknown, atFirst = true): boolean {
  const change = useMemo(() => ({}), [meaning]);
  const [seen, setSeen] = useState(atFirst ? null : change);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSeen(change), MOMENT);
    return () => clearTimeout(timer);
  }, [change]);
  return seen !== change;
}

/**
 * Attributes for a control, or for an element around several. It then ignores clicks, Enter and
 * Space for a moment after it appears, and after each change of `meaning`.
 */
export function useInputGuard(meaning?: unknown) {
  return useJustChanged(meaning)
    ? ({ 'data-guard': 'on', 'aria-disabled': true } as const)
    : ({ 'data-guard': 'off' } as const);
}

/** Says that the board has just come into sight, perhaps under a finger. */
export function guardBoard(): void {
  uncoverings.value++;
}

/** A board ignores taps, but not keys, and only as it comes into sight: play must stay quick. */
export function useBoardGuard(covered: boolean) {
  const cameByTap = performance.now() - lastPress < PAGE_COMES_WITHIN;
  const isNew = useJustChanged(`${covered} ${uncoverings.value}`, cameByTap);
  return isNew ? { 'data-guard': 'on' } : {};
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function within({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** Makes the attributes of `useInputGuard` take effect. It is called once, as the page starts. */
export function enforceInputGuards(): void {
  const guarded = (event: Event) => within(event, '[data-guard=on]');
  const disabled = (event: Event) => within(event, '[data-guard=on][aria-disabled]');
  let pressedEarly = false;
  const onPress = (event: PointerEvent) => {
    pressedEarly = guarded(event);
    lastPress = performance.now();
  };
  const onClick = (event: MouseEvent) => {
    // A click by keyboard has no `detail`, and no press before it.
    if (event.detail ? guarded(event) || pressedEarly : disabled(event)) swallow(event);
    const dialog = event.target instanceof Element && event.target.closest('dialog');
    if (dialog) requestAnimationFrame(() => dialog.matches(':modal') || guardBoard());
  };
  const onKey = (event: KeyboardEvent) => {
    const held = event.repeat && within(event, '[data-guard] button, button[data-guard]');
    if (['Enter', ' '].includes(event.key) && (disabled(event) || held)) swallow(event);
  };
  addEventListener('pointerdown', onPress, true);
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKey, true);
}
