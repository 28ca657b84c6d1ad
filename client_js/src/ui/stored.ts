import { type Signal, signal } from '@preact/signals';

const ROOMS_KEPT = 50;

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

/** Like `stored`, with a value for each of the rooms that were last written to. */
export function storedByRoom<Value>(name: string) {
  const rooms = stored<{ [room: string]: Value }>(name, {});
  return {
    get: (room: string): Value | undefined => rooms.value[room],
    /** Null forgets the room. */
    set(room: string, value: Value | null): void {
      const others = Object.entries(rooms.peek()).filter(([other]) => other !== room);
      const kept = Object.fromEntries(others.slice(1 - ROOMS_KEPT));
      rooms.value = value === null ? kept : { ...kept, [room]: value };
    },
  };
}
