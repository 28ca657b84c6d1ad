import { signal } from '@preact/signals';
import { connection } from '../net/session';
import { ROOT } from './root';

/** True once the server has another version of the page than the one that is running. */
export const outdated = signal(false);

const entryOf = (page: Document) => page.querySelector('script[type=module]')?.getAttribute('src');

async function lookForUpgrade(): Promise<boolean> {
  const response = await fetch(ROOT, { cache: 'no-cache' }).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => '') : '';
  // The entry script's name holds a hash of the whole build.
  const served = html.match(/<script type="module"[^>]* src="([^"]+)"/)?.[1];
  if (served) outdated.value = served !== entryOf(document);
  return outdated.peek();
}

export function watchForUpgrades(): void {
  // Under `make dev`.
  if (import.meta.env.MODE === 'watch') {
    setInterval(async () => (await lookForUpgrade()) && location.reload(), 1000);
  }
  // An upgrade restarts the server, so every open page gets a new socket.
  let sockets = 0;
  connection.onEverySocket(() => sockets++ && void lookForUpgrade());
  // The old version's files are gone from an upgraded server.
  addEventListener('vite:preloadError', async () => (await lookForUpgrade()) && location.reload());
}
