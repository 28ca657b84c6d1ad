import { type Signal, signal } from '@preact/signals';

/** False where the browser blocks site data, or has no room left for it. */
export function isStored(name: string): boolean {
  try {
    return localStorage.getItem(`parlour.${name}`) !== null;
  } catch {
    return false;
  }
}

/** A signal that this browser remembers and its tabs share. Without storage it lasts one visit. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  const key = `parlour.${name}`;
  const read = (): Value => {
    try {
      const value = JSON.parse(localStorage.getItem(key) ?? '');
      const sameKind =
        typeof value === typeof initial && Array.isArray(value) === Array.isArray(initial);
      return initial === null || (value !== null && sameKind) ? value : initial;
    } catch {
      return initial;
    }
  };
  let known = read();
  const state = signal(known);
  state.subscribe((value) => {
    if (value === known) return;
    known = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is full or forbidden.
    }
  });
  addEventListener('storage', (event) => {
    if (event.key !== key) return;
    known = read();
    state.value = known;
  });
  return state;
}
