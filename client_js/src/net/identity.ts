// This browser's token. It is kept twice, since `localStorage` may be blocked, and Safari purges it
// after a week: there, and in a cookie that only the server can read. The first outranks the second.
import { signal } from '@preact/signals';
import { isStored, stored } from '../ui/stored';

const ANSWER_WITHIN = 5000;
export const WELL_FORMED = /^[\w-]{43,128}$/;

export const token = stored('token', '');
/** Known before the `welcome`, and to a banned member, who gets none. */
export const hasMemberToken = stored('member', false);
/** True once it is known that neither copy is kept, so that a reload loses the seats. */
export const isForgetful = signal(false);

/** The token that this tab last put in the cookie, or found there. */
let shared = '';
let syncing = Promise.resolve();

/**
 * Puts a token in the cookie, or without one reads it. Gives the cookie's token, and none after a
 * refusal. Throws where a later try may do better.
 */
async function askCookie(put?: string): Promise<string> {
  const response = await fetch('api/identity/cookie', {
    method: 'POST',
    body: JSON.stringify({ token: put }),
    keepalive: true,
    signal: AbortSignal.timeout(ANSWER_WITHIN),
  });
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  return (response.ok && (await response.json()).token) || '';
}

async function sync(): Promise<void> {
  const mine = token.peek();
  if (mine && mine !== shared) shared = await askCookie(mine);
  if (mine && isStored('token')) return;
  const found = await askCookie();
  if (token.peek() !== mine) return;
  isForgetful.value = !!mine && !found;
  // It differs after a purge, and where another tab without storage has changed it.
  if (found) token.value = shared = found;
}

/** Makes the token and the cookie agree. Calls take turns, so the latest token is the one kept. */
export function syncCookie(): Promise<void> {
  syncing = syncing.then(sync, sync);
  return syncing;
}
