import { type Signal, signal } from '@preact/signals';

const ROOMS_KEPT = 50;

const SITE = globalThis.document ? new URL('.', document.baseURI).pathname : '/';
const ROOT_PREFIX = 'parlour.';
/** Sites under sub-paths of one origin share its storage, so each has its own keys. */
const PREFIX = SITE === '/' ? ROOT_PREFIX : `parlour${SITE}:`;
/** These, and a token that came from signing in, are only ever those of the site at the root. */
const NOT_INHERITED = /^(member|site|era|device)=|^token="member-/;

/** Version 1.0 used the root's keys under any sub-path, so a first visit starts with copies. */
function inherit(): void {
  try {
    const all = Object.entries(localStorage);
    if (all.some(([key]) => key.startsWith(PREFIX))) return;
    // The shortest first, so that the token fits even if the layouts don't.
    for (const [key, value] of all.sort((a, b) => a[1].length - b[1].length)) {
      const name = key.slice(ROOT_PREFIX.length);
      if (key.startsWith(ROOT_PREFIX) && !NOT_INHERITED.test(`${name}=${value}`))
        localStorage.setItem(PREFIX + name, value);
    }
  } catch {
    // Storage is full or forbidden.
  }
}
if (globalThis.document) inherit();

/** By name: makes its signal agree with the storage. */
const rereaders = new Map<string, () => void>();

/** False where the browser blocks site data, or has no room left for it. */
export function isStored(name: string): boolean {
  try {
    return localStorage.getItem(PREFIX + name) !== null;
  } catch {
    return false;
  }
}

/** A signal that this browser remembers and its tabs share. Without storage it lasts one visit. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  const key = PREFIX + name;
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
  const reread = () => {
    known = read();
    state.value = known;
  };
  rereaders.set(name, reread);
  globalThis.addEventListener?.('storage', (event) => event.key === key && reread());
  return state;
}

/** For a tab that may have slept through another's changes. */
export function rereadStored(): void {
  for (const [name, reread] of rereaders) if (isStored(name)) reread();
}

/** Forgets everything but what is `kept`, and whatever this tab has put in `sessionStorage`. */
export function forgetStored(kept: string[]): void {
  const goes = (key: string) => key.startsWith(PREFIX) && !kept.includes(key.slice(PREFIX.length));
  try {
    for (const key of Object.keys(localStorage).filter(goes)) localStorage.removeItem(key);
    sessionStorage.clear();
  } catch {
    // Storage is forbidden.
  }
  for (const [name, reread] of rereaders) if (!kept.includes(name)) reread();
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
