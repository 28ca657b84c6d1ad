// The search for an opponent, which goes on while its owner looks at other pages.
import { t } from '@lingui/core/macro';
import { signal } from '@preact/signals';
import type { GameInfo } from '../games/catalog';
import { withWords } from '../i18n/language';
import { connection } from '../net/session';
import { toast } from '../ui/notices';
import { playSound } from '../ui/sound';
import type { Seek, StateFrame } from '../wire/protocol';
import { openRoom, refreshMyGames } from './my-games';
import { ROOT } from './root';
import { navigate } from './router';

/** Where a search waits in `sessionStorage` while its page is reloaded, as after an upgrade. */
export const KEPT_SEEK = `parlour.seek@${ROOT.pathname}`;

/** `name` is the one that the seek was sent under. */
export const seeking = signal<{ request: Seek; game: GameInfo; name: string } | null>(null);

const otherTabs = new BroadcastChannel(`parlour.seek@${ROOT.pathname}`);

export function stopInThisTab(): void {
  seeking.value = null;
}

/** In whichever tab the search runs. */
export function stopSeeking(): void {
  stopInThisTab();
  otherTabs.postMessage(null);
}

otherTabs.onmessage = () => {
  if (seeking.peek()) toast(t`Your search has stopped, as you have a game in another tab.`);
  stopInThisTab();
};

/** The room in which the player was last seen to play on a clock that counts minutes. */
let busyIn: string | null = null;

function playsInRealTime({ status, paused, clock, seats }: StateFrame): boolean {
  const seated = seats.some((seat) => seat?.player === connection.player.peek() && !seat.out);
  return seated && status === 'playing' && !paused && !!clock?.initial;
}

function stopForGame(): void {
  if (seeking.peek()) toast(t`Your search has stopped, as you are playing on a clock.`);
  stopSeeking();
}

function onState(state: StateFrame): void {
  if (state.room !== openRoom.peek()) return;
  busyIn = playsInRealTime(state) ? state.room : null;
  if (busyIn) stopForGame();
}

/** Called once, as the page starts. */
export async function resumeSeeking(): Promise<void> {
  try {
    const kept = sessionStorage.getItem(KEPT_SEEK);
    if (!kept) return;
    sessionStorage.removeItem(KEPT_SEEK);
    await (await withWords(import('./start-seek'))).seekAgain(kept);
    if (busyIn) stopForGame();
  } catch {
    // Storage is forbidden, or the search's game is gone.
  }
}

/** Also just after a cancel: the opponent is then in the room already. */
function onPaired(room: string): void {
  stopSeeking();
  if (busyIn && busyIn === openRoom.peek()) {
    // The player stays at their board, and the list of their games calls them to the new one.
    void refreshMyGames();
    return;
  }
  playSound('turn');
  navigate(`r/${room}`);
}

connection.listen((message) => {
  if (message.type === 'state') onState(message);
  else if (message.type === 'paired' && !message.tournament) onPaired(message.room);
  else if (message.type === 'seek_ended') {
    toast(t`This search has ended. You may have begun another in a different tab.`);
    stopInThisTab();
  }
});
