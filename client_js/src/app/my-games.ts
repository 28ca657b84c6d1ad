// The player's own games, kept current on every page.

import { computed, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { connection } from '../net/session';
import type { Listing } from '../wire/protocol';
import { challenges } from './challenges';
import { route } from './router';
import { isAwaited, type Standing } from './standing';

/** No notice tells of a move made on another device. */
const REFRESH_EVERY = 15_000;

/** Null until the first answer. */
export const myGames = signal<Listing[] | null>(null);
export const myGamesProblem = signal<unknown>(undefined);
/** Where the older games begin, if there are more. */
export const olderCursor = signal<string | null>(null);

/** The room that this tab shows, which speaks for itself. */
export const openRoom = computed(() => {
  const [page, id] = route.value.parts;
  return (page === 'r' && id) || null;
});

/** The games elsewhere that wait for the player, the nearest deadline first. */
export const awaitedGames = computed(() => {
  const due = ({ deadline, clock }: Listing) => (clock?.initial ? 0 : (deadline ?? Infinity));
  return [...challenges.value, ...(myGames.value ?? [])]
    .filter((game) => isAwaited(game) && game.room !== openRoom.value)
    .sort((a, b) => due(a) - due(b) || 0);
});

let hasOlder = false;
let loading = Promise.resolve();
/** What was heard while a request is under way, and may be newer than its answer. */
let meanwhile: (Standing | Listing)[] | null = null;

export function findMyGame(room: string): Listing | undefined {
  return myGames.value?.find((game) => game.room === room);
}

/** A later change to a room replaces an earlier one. A `Standing` alone can't add a game. */
function merge(games: Listing[], changes: (Standing | Listing)[]): Listing[] {
  const rooms = new Map(games.map((game) => [game.room, game]));
  for (const change of changes) {
    const known = rooms.get(change.room);
    if ('game' in change) rooms.set(change.room, change);
    else if (known) rooms.set(change.room, { ...known, ...change });
  }
  return [...rooms.values()].sort((a, b) => (b.ended ?? b.created) - (a.ended ?? a.created));
}

export function updateMyGame(change: Standing | Listing): void {
  meanwhile?.push(change);
  if (myGames.value) myGames.value = merge(myGames.value, [change]);
}

async function load(): Promise<void> {
  meanwhile = [];
  try {
    const { games, next } = await connection.request({ type: 'my_games' });
    const older = (hasOlder && myGames.value?.filter(({ status }) => status === 'over')) || [];
    if (!hasOlder) olderCursor.value = next ?? null;
    myGamesProblem.value = undefined;
    myGames.value = merge(older, [...(games ?? []), ...meanwhile]);
  } catch (error) {
    myGamesProblem.value = error;
  }
  meanwhile = null;
}

/** Calls take turns, so each gets a list that is newer than its cause. */
export function refreshMyGames(): Promise<void> {
  loading = loading.then(load);
  return loading;
}

export async function loadOlderGames(): Promise<void> {
  const { games, next } = await connection.request({ type: 'my_games', cursor: olderCursor.value });
  hasOlder = true;
  olderCursor.value = next ?? null;
  myGames.value = merge(games ?? [], myGames.value ?? []);
}

/** For whatever shows the games. */
export function useFreshGames(): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refreshMyGames(), REFRESH_EVERY);
    void refreshMyGames();
    return () => clearInterval(timer);
  }, []);
}

// A private link makes this browser someone else.
connection.player.subscribe(() => {
  hasOlder = false;
  myGames.value = null;
  myGamesProblem.value = undefined;
});
