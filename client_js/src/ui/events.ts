import { useLayoutEffect, useRef } from 'preact/hooks';

/** Listens on the window while a component is mounted, always with its latest handler. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handler: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listener, capture);
    return () => removeEventListener(type, listener, capture);
  }, [type, capture]);
}

/** True when a key or a paste belongs to a field or a dialog, and is no shortcut of the page. */
export function isTyping(event: Event): boolean {
  const owners = 'input, textarea, select, dialog';
  return event.target instanceof Element && event.target.closest(owners) !== null;
}

/** The Latin letter of a shortcut. On a layout of another script, it is the one on that key. */
export function letterOf({ key, code }: KeyboardEvent): string {
  const isOtherScript = /^\P{ASCII}/u.test(key) && code.startsWith('Key');
  return (isOtherScript ? code.slice(3) : key).toLowerCase();
}
