// The search for an opponent, which goes on while its owner looks at other pages.
import { effect, signal, untracked } from '@preact/signals';
import type { GameInfo } from '../games/catalog';
import { Refused } from '../net/http';
import { connection } from '../net/session';
import { clockName } from '../pages/words';
import { toast, toastError } from '../ui/notices';
import { playSound } from '../ui/sound';
import type { Seek, TimeControl } from '../wire/protocol';
import { navigate } from './router';

/** `title` names the game and the clock. */
export const seeking = signal<{ request: Seek; title: string } | null>(null);

export function startSeeking(game: GameInfo, clock: TimeControl | null): void {
  const title = `${game.name}, ${clockName(clock)}`;
  seeking.value = { request: { type: 'seek', game: game.id, clock }, title };
}

export function isSeeking(game: string, clock: TimeControl | null): boolean {
  const request = seeking.value?.request;
  return request?.game === game && clockName(request.clock) === clockName(clock);
}

export function stopSeeking(): void {
  seeking.value = null;
}

/** Keeps `request` standing, on every new socket too, until the answer is called. */
function stand(request: Seek): () => void {
  const stop = connection.onEverySocket(() =>
    connection.request(request).catch((error) => {
      if (error instanceof Refused && error.code === 'disconnected') return;
      toastError(error);
      if (seeking.peek()?.request === request) stopSeeking();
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

connection.listen((message) => {
  if (message.type === 'seek_ended') {
    toast('This search has ended. You may have begun another in a different tab.');
    stopSeeking();
  }
  // Also just after a cancel: the opponent is then in the room already.
  if (message.type !== 'paired') return;
  stopSeeking();
  playSound('turn');
  navigate(`r/${message.room}`);
});
