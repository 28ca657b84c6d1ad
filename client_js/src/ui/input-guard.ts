// Keeps the second tap of a double tap from answering a question that nobody has seen yet.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

/** Longer than a double tap, and shorter than it takes to read a question and answer it. */
const MOMENT = 350;

/** True for a moment after the first render, and again whenever `meaning` changes. */
export function useJustChanged(meaning?: unknown): boolean {
  const change = useMemo(() => ({}), [meaning]);
  const [seen, setSeen] = useState<object>();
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
  let pressedEarly = false;
  const onPress = (event: PointerEvent) => {
    pressedEarly = guarded(event);
  };
  const onClick = (event: MouseEvent) => {
    // A click by keyboard has no `detail`, and no press before it.
    if (guarded(event) || (pressedEarly && event.detail)) swallow(event);
  };
  const onKey = (event: KeyboardEvent) => {
    const held = event.repeat && within(event, '[data-guard] button, button[data-guard]');
    if (['Enter', ' '].includes(event.key) && (guarded(event) || held)) swallow(event);
  };
  addEventListener('pointerdown', onPress, true);
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKey, true);
}
