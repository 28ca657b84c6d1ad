// This browser's token and name. They are kept twice, since `localStorage` may be blocked, and Safari
// purges it after a week: there, and in a cookie that only the server can read. The first outranks
// the second.
import { signal } from '@preact/signals';
import { printable } from '../ui/printable';
import { isStored, stored } from '../ui/stored';

const ANSWER_WITHIN = 5000;
export const WELL_FORMED = /^[\w-]{43,128}$/;

export const token = stored('token', '');
export const playerName = stored('name', '');
/** Known before the `welcome`, and to a banned member, who gets none. */
export const hasMemberToken = stored('member', false);
/** True once it is known that neither copy is kept, so that a reload loses the seats. */
export const isForgetful = signal(false);

interface Kept {
  token?: string | null;
  name?: string;
}

/** What this tab last put in the cookie, or found there. */
let shared: Kept = {};
let syncing = Promise.resolve();

/**
 * Puts a token in the cookie, or without one reads it. Gives what it holds, and nothing after a
 * refusal. Throws where a later try may do better.
 */
async function askCookie(put: Kept = {}): Promise<Kept> {
  const response = await fetch('api/cookie', {
    method: 'POST',
    body: JSON.stringify(put),
    keepalive: true,
    signal: AbortSignal.timeout(ANSWER_WITHIN),
  });
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  return response.ok ? response.json() : {};
}

async function sync(): Promise<void> {
  const [mine, name] = [token.peek(), playerName.peek()];
  if (mine && (mine !== shared.token || printable(name) !== (shared.name ?? '')))
    shared = await askCookie({ token: mine, name: printable(name) });
  if (mine && isStored('token')) return;
  const found = await askCookie();
  if (token.peek() !== mine) return;
  isForgetful.value = !!mine && !found.token;
  if (!found.token) return;
  // It differs after a purge, and where another tab without storage has changed it.
  shared = found;
  const hasNewerName = playerName.peek() !== name || (name && !mine);
  token.value = found.token;
  if (!hasNewerName) playerName.value = printable(found.name ?? '');
}

/** Makes the page and the cookie agree. Calls take turns, so the latest token and name are kept. */
export function syncCookie(): Promise<void> {
  syncing = syncing.then(sync, sync);
  return syncing;
}

/** False if the cookie can't be given this token. */
export async function cookieHolds(wanted: string): Promise<boolean> {
  if (shared.token !== wanted) await syncCookie().catch(() => {});
  return shared.token === wanted;
}

export function randomSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
