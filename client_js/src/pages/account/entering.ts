// Signing in, and where it leads.
import { plural, t } from '@lingui/core/macro';
import { myGames, refreshMyGames } from '../../app/my-games';
import { ROOT } from '../../app/root';
import { redirect, route } from '../../app/router';
import { stopSeeking } from '../../app/seek';
import { signOut } from '../../app/sign-out';
import { hasMemberToken, token } from '../../net/identity';
import { isShutOut } from '../../net/membership';
import { connection } from '../../net/session';
import { askForToken, type Credentials } from '../../net/sign-in';
import { confirm } from '../../ui/dialog';

const DOOR = /^(sign-in|register)\b/;
/** Starts with a page's name, so that a link to it can name no other scheme or host. */
const PAGE = /^[a-z][\w.-]*([/?#]|$)/i;

/** Where the visitor was going: relative to the site's root, and never outside it. */
export function destination(): string {
  const [page = ''] = route.peek().parts;
  const asked = new URLSearchParams(location.search).get('next') ?? history.state?.from ?? '';
  const { href } = DOOR.test(page) ? new URL(ROOT.href + asked) : location;
  const path = href.slice(ROOT.href.length);
  return href.startsWith(ROOT.href) && PAGE.test(path) && !DOOR.test(path) ? path : '';
}

/** The address of another way in, which leads on to the same place. */
export function doorTo(page: string, flag?: string): string {
  const next = destination();
  const query = [flag, next && new URLSearchParams({ next })].filter(Boolean).join('&');
  return query ? `${page}?${query}` : page;
}

async function agreesToLeaveGames(): Promise<boolean> {
  if (hasMemberToken.peek() || isShutOut.peek() || connection.dismissal.peek()) return true;
  await refreshMyGames();
  const count = myGames.peek()?.filter(({ status }) => status !== 'over').length;
  if (!count) return true;
  return confirm({
    title: t`Leave your guest games behind?`,
    text: plural(count, {
      one: 'This browser has # unfinished game as a guest. After signing in you can no longer play it, unless you first save your private link from Settings.',
      other:
        'This browser has # unfinished games as a guest. After signing in you can no longer play them, unless you first save your private link from Settings.',
    }),
    action: t`Sign in anyway`,
  });
}

export async function signIn(credentials: Credentials): Promise<void> {
  const to = credentials.code ? doorTo('sign-in', 'welcome') : destination();
  if (!(await agreesToLeaveGames())) return;
  const given = await askForToken(credentials);
  // On a shared computer, the last member may not have signed out.
  if (hasMemberToken.peek()) return signOut(to, given);
  stopSeeking();
  token.value = given;
  // The next page should find the member welcomed.
  await connection.request({ type: 'ping' }).catch(() => {});
  redirect(to);
}
