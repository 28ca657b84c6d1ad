// Keeps the second tap of a double tap from answering a question that nobody has seen yet.
import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

/** Longer than a double tap, and shorter than it takes to read a question and answer it. */
const MOMENT = 350;
/** A page that a tap has asked for may take this long to come. */
const PAGE_COMES_WITHIN = 1000;
/** No input waits this long. Its stamp is then from a clock that stood still while the device slept. */
const LONGEST_WAIT = 5000;

let lastPress = -Infinity;
const uncoverings = signal(0);

/**
 * Null until a moment after each change of `meaning` has been painted, and then the time at which
 * that moment ended. With `atFirst`, the first render counts as a change.
 */
export function useSeenAt(meaning?: unknown, atFirst = true): number | null {
  const change = useMemo(() => ({}), [meaning]);
  const [seen, setSeen] = useState(atFirst ? null : { change, at: performance.now() });
  useLayoutEffect(() => {
    if (seen?.change === change) return;
    let timer = 0;
    const onPainted = () => {
      timer = setTimeout(() => setSeen({ change, at: performance.now() }), MOMENT);
    };
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(onPainted);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [change]);
  return seen?.change === change ? seen.at : null;
}

/** A busy page handles input late, so what counts is when it was made. */
export function isTooEarly({ timeStamp }: Event, seenAt: number | null): boolean {
  return seenAt === null || (timeStamp < seenAt && performance.now() - timeStamp < LONGEST_WAIT);
}

/**
 * Attributes for a control, or for an element around several. It then ignores clicks, Enter and
 * Space for a moment after it appears, and after each change of `meaning`.
 */
export function useInputGuard(meaning?: unknown) {
  const seenAt = useSeenAt(meaning);
  return seenAt === null
    ? ({ 'data-guard': 'on', 'aria-disabled': true } as const)
    : ({ 'data-guard': 'off', 'data-seen-at': seenAt } as const);
}

/** Says that the board has just come into sight, perhaps under a finger. */
export function guardBoard(): void {
  uncoverings.value++;
}

/** A board ignores taps, but not keys, and only as it comes into sight: play must stay quick. */
export function useBoardGuard(covered: boolean) {
  const cameByTap = performance.now() - lastPress < PAGE_COMES_WITHIN;
  const seenAt = useSeenAt(`${covered} ${uncoverings.value}`, cameByTap);
  return seenAt === null ? { 'data-guard': 'on' } : { 'data-seen-at': seenAt };
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function within({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function stoppedBy(event: Event, guards: string): boolean {
  return event.composedPath().some((node) => {
    if (!(node instanceof Element && node.matches(guards))) return false;
    const seenAt = node.getAttribute('data-seen-at');
    return isTooEarly(event, seenAt ? Number(seenAt) : null);
  });
}

/** Makes the attributes of `useInputGuard` take effect. It is called once, as the page starts. */
export function enforceInputGuards(): void {
  const guarded = (event: Event) => stoppedBy(event, '[data-guard], [data-seen-at]');
  const disabled = (event: Event) =>
    stoppedBy(event, '[data-guard=off], [data-guard][aria-disabled]');
  let pressedEarly = false;
  const onPress = (event: PointerEvent) => {
    pressedEarly = guarded(event);
    lastPress = performance.now();
  };
  const onClick = (event: MouseEvent) => {
    // A click by keyboard has no `detail`, and no press before it.
    if (event.detail ? guarded(event) || pressedEarly : disabled(event)) swallow(event);
  };
  const afterClick = (event: MouseEvent) => {
    const dialog = event.composedPath().find((node) => node instanceof HTMLDialogElement);
    if (!dialog) return;
    // On a busy page the next tap is handled before the next frame.
    if (!dialog.matches(':modal')) guardBoard();
    else requestAnimationFrame(() => dialog.matches(':modal') || guardBoard());
  };
  const onKey = (event: KeyboardEvent) => {
    const held = event.repeat && within(event, '[data-guard] button, button[data-guard]');
    if (['Enter', ' '].includes(event.key) && (disabled(event) || held)) swallow(event);
  };
  addEventListener('pointerdown', onPress, true);
  addEventListener('click', onClick, true);
  addEventListener('click', afterClick);
  addEventListener('keydown', onKey, true);
}
