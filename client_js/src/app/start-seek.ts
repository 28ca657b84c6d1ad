// Starts a search for an opponent, and keeps it standing. Most pages never load this.
import { effect, untracked } from '@preact/signals';
import { findGame, type GameInfo } from '../games/catalog';
import { Refused } from '../net/http';
import { connection, playerName } from '../net/session';
import { clockName } from '../pages/words';
import { toastError } from '../ui/notices';
import type { Seek, TimeControl } from '../wire/protocol';
import { KEPT_SEEK, seeking, stopInThisTab } from './seek';

/** A name that has stood this long is taken to be typed in full. */
const TYPING_PAUSE = 800;
/** A tab that is restored later than this seeks nobody. */
const RELOADS_WITHIN = 30_000;

export function startSeeking(game: GameInfo, clock: TimeControl | null, rated: boolean): void {
  const request: Seek = { type: 'seek', game: game.id, clock, rated };
  seeking.value = { request, game, name: playerName.peek() };
}

export function isSeeking(game: string, clock: TimeControl | null): boolean {
  const request = seeking.value?.request;
  return request?.game === game && clockName(request.clock) === clockName(clock);
}

/** Keeps `request` standing, on every new socket too, until the answer is called. */
function stand(request: Seek): () => void {
  const stop = connection.onEverySocket(() =>
    connection.request(request).catch((error) => {
      if (error instanceof Refused && error.code === 'disconnected') return;
      toastError(error);
      if (seeking.peek()?.request === request) stopInThisTab();
    }),
  );
  return () => {
    stop();
    connection.cancel({ type: 'unseek' });
  };
}

effect(() => {
  const request = seeking.value?.request;
  return request && untracked(() => stand(request));
});

// The server keeps the name that a seek came with, so a new name needs a new request.
effect(() => {
  const [seek, name] = [seeking.value, playerName.value];
  if (!seek || seek.name === name) return;
  const timer = setTimeout(() => {
    seeking.value = { ...seek, name, request: { ...seek.request } };
  }, TYPING_PAUSE);
  return () => clearTimeout(timer);
});

addEventListener('pagehide', () => {
  const request = seeking.peek()?.request;
  try {
    if (request) sessionStorage.setItem(KEPT_SEEK, JSON.stringify({ request, at: Date.now() }));
  } catch {
    // Storage is full or forbidden.
  }
});

/** Takes up the search that was kept, if the page has only been reloaded. */
export async function seekAgain(kept: string): Promise<void> {
  const { request, at }: { request: Seek; at: number } = JSON.parse(kept);
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (load?.type !== 'reload' || Date.now() - at > RELOADS_WITHIN) return;
  const game = await findGame(request.game);
  seeking.value ??= { request, game, name: playerName.peek() };
}
