// Leaves nothing of a member in a browser that someone else may use next.
import { t } from '@lingui/core/macro';
import { randomSecret, syncCookie, token } from '../net/identity';
import { member } from '../net/membership';
import { connection } from '../net/session';
import { toast } from '../ui/notices';
import { forgetStored, rereadStored } from '../ui/stored';
import { closeNotification } from './notifications';
import { absolute } from './root';
import { disownHistory } from './router';
import { stopInThisTab } from './seek';

const SIGNED_OUT = 'sign-in?signed-out';
/** These are the device's own. Whatever else is stored goes with the member. */
const KEPT = ['token', 'site', 'device', 'theme', 'sound', 'language', 'notify', 'mahjong-layouts'];

let isLeaving = false;

/** The page makes it, since an empty token would bring the old one back from the cookie. */
const guestToken = randomSecret;

async function forgetMember(nextToken: string): Promise<void> {
  forgetStored(KEPT);
  disownHistory();
  token.value = nextToken;
  await Promise.allSettled([syncCookie(), closeNotification()]);
}

/** A real load, since the page's memory holds the member's games and what they typed. */
function loadAfresh(to: string): void {
  isLeaving = true;
  // Or the page would keep it as it is left, for whoever comes next.
  stopInThisTab();
  try {
    sessionStorage.clear();
  } catch {
    // Storage is forbidden.
  }
  location.replace(absolute(to));
}

/** Forgets the member, and opens `to` as a new guest, or as the owner of `nextToken`. */
export async function startAfresh(to = SIGNED_OUT, nextToken = guestToken()): Promise<void> {
  isLeaving = true;
  await forgetMember(nextToken);
  loadAfresh(to);
}

/** Even if the server can't be told, whoever comes next must not find the member here. */
export async function signOut(to?: string, nextToken?: string): Promise<void> {
  // Another tab may hear of it first, and must not decide where this one goes.
  isLeaving = true;
  if (!connection.dismissal.peek()) await connection.request({ type: 'sign_out' }).catch(() => {});
  await startAfresh(to, nextToken);
}

async function onSignedOut(): Promise<void> {
  const ended = token.peek();
  // A tab that slept must not sign out whoever has signed in since.
  rereadStored();
  await syncCookie().catch(() => {});
  if (isLeaving || token.peek() !== ended) return;
  if (member.peek()) return startAfresh();
  // This page never showed the member, and its address may be an invite or a card.
  await forgetMember(guestToken());
  toast(t`You have been signed out.`);
}

/** Called once, as the page starts. */
export function watchForSignOut(): void {
  connection.dismissal.subscribe((why) => why === 'signed_out' && void onSignedOut());
  // Another tab has signed out.
  token.subscribe(() => member.peek() && !isLeaving && loadAfresh(SIGNED_OUT));
  // Back can bring a page out of the browser's cache, with all its memory.
  addEventListener('pageshow', ({ persisted }) => {
    if (persisted && isLeaving) location.reload();
    else if (persisted) rereadStored();
  });
}
