// Takes a player to their tournament game. Whoever is not taken is called, as to any other game.
import { findMyGame, myGamesProblem, openRoom, refreshMyGames } from '../../app/my-games';
import { navigate, route } from '../../app/router';
import { stopSeeking } from '../../app/seek';
import { playSound } from '../../ui/sound';
import type { Paired } from '../../wire/protocol';

/** An arena pairs again at once, but a player should see how their last game ended. */
const RESULT_STAYS = 2500;

/** Both `notice` and `paired` tell of a game, and `paired` comes again with each new socket. */
const heardOf = new Set<string>();
let resultShownAt = -Infinity;

export function noteResultShown(): void {
  resultShownAt = performance.now();
}

/** The room that the viewer has come to play in. From there they are taken back. */
export const cameToPlay: { room: string | null } = { room: null };

/** With days for a move, a game loses nothing by being left. */
async function isPlayingIn(room: string): Promise<boolean> {
  if (findMyGame(room)?.status === 'over') return false;
  await refreshMyGames();
  const game = findMyGame(room);
  // Without the list, the player may well be.
  return !!myGamesProblem.peek() || (game?.status === 'playing' && !game.clock?.days);
}

/** Of several tabs, those go that are in sight or follow the tournament. A wall never does. */
function shouldGo(tournament: Paired['tournament']): boolean {
  const [page, id = '', part] = route.peek().parts;
  const followed = page === 'r' ? findMyGame(id)?.tournament : page === 't' && id;
  return part !== 'wall' && (!document.hidden || followed === tournament);
}

export async function takeToGame({ room, tournament, clock }: Omit<Paired, 'type'>): Promise<void> {
  if (heardOf.has(room)) return;
  heardOf.add(room);
  // The `notice` may have been lost, and then this list raises the call.
  if (!findMyGame(room)) void refreshMyGames();
  // With days for a move there is no hurry.
  if (!clock?.initial) return;
  stopSeeking();
  const here = openRoom.peek();
  if (here === room || (here && (await isPlayingIn(here)))) return;
  const wait = here ? resultShownAt + RESULT_STAYS - performance.now() : 0;
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  if (!shouldGo(tournament) || (openRoom.peek() ?? here) !== here) return;
  // After a wait, the call has sounded.
  if (wait <= 0) playSound('turn');
  // The game may be over before its room has loaded.
  cameToPlay.room = room;
  navigate(`r/${room}`);
}
