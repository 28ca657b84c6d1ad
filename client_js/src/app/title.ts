import { effect } from '@preact/signals';
import { calls } from './calls';
import { awaitedGames } from './my-games';
import { pageTitle } from './router';
import { siteName } from './site';

/** Begins a title that asks for the player. */
const CALLING = '●';

/** Keeps the tab's title: how many games wait elsewhere, then a call or else the page's own. */
export function keepTitle(): void {
  effect(() => {
    const [call] = calls.value;
    const own = pageTitle.value;
    const isCalled = call && !own.startsWith(CALLING);
    const subject = isCalled ? `${CALLING} ${call.headline} · ${call.gameName}` : own;
    const title = subject ? `${subject} · ${siteName()}` : siteName();
    const count = awaitedGames.value.length;
    document.title = count > (isCalled ? 1 : 0) ? `(${count}) ${title}` : title;
  });
}
