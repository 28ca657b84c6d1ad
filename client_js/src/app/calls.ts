// Calls a player to a game of theirs that has begun, or waits for them, while they are elsewhere.

import { t } from '@lingui/core/macro';
import { computed, signal } from '@preact/signals';
import { findGame } from '../games/catalog';
import { titleOf } from '../games/titles';
import { connection } from '../net/session';
import { isolated } from '../ui/names';
import { toast } from '../ui/notices';
import { playSound } from '../ui/sound';
import type { Listing, Notice, StateFrame } from '../wire/protocol';
import { challenges } from './challenges';
import { company, offered } from './game-words';
import { findMyGame, myGames, openRoom, refreshMyGames, updateMyGame } from './my-games';
import { closeNotification, showNotification } from './notifications';
import { ROOT } from './root';
import {
  deservesCall,
  eventBetween,
  isAwaited,
  isChallenge,
  isRunning,
  isUrgent,
  type Standing,
  standingIn,
} from './standing';

/** A pairing or a rematch takes its players to the room by itself within this time. */
const ARRIVES_WITHIN = 400;
/** Requests are taken in order, and a room's own must not wait behind the list. */
const CATCH_UP_AFTER = 500;
/** For a moment the server still counts a player as in the room they left, and sends no notice. */
const LEAVING_TAKES = 2000;

export interface Call {
  game: Listing;
  gameName: string;
  headline: string;
}

/** By room, the latest last. */
const raised = signal<{ room: string; started: boolean; gameName: string }[]>([]);
const aboutToRing = new Map<string, number>();
/** What the player has seen, or been told, of each game. */
const told = new Map<string, Standing>();
const otherTabs = new BroadcastChannel(`parlour.calls@${ROOT.pathname}`);
/** Of the open room. */
let standingHere: Standing | null = null;

function headlineOf(game: Listing, started: boolean): string | null {
  if (isChallenge(game)) return t`You are challenged`;
  if (game.offer) return offered(game.offer);
  if (started && isRunning(game)) return t`Your game has begun`;
  if (isAwaited(game)) return t`Your turn`;
  return isUrgent(game) ? t`Your game is under way` : null;
}

/** The most pressing first: a running clock, and then the latest. */
export const calls = computed<Call[]>(() =>
  raised.value
    .flatMap(({ room, started, gameName }) => {
      const game = findMyGame(room) ?? challenges.value.find((game) => game.room === room);
      const headline = game && headlineOf(game, started);
      return headline ? { game, gameName: titleOf(game.game) ?? gameName, headline } : [];
    })
    .reverse()
    .sort((a, b) => Number(isUrgent(b.game)) - Number(isUrgent(a.game))),
);

function clear(room: string): void {
  clearTimeout(aboutToRing.get(room));
  aboutToRing.delete(room);
  if (!raised.peek().some((call) => call.room === room)) return;
  raised.value = raised.peek().filter((call) => call.room !== room);
  void closeNotification(room);
}

/** Ends these calls in every tab. The games still count as waiting. */
export function dismissCalls(): void {
  for (const { game } of calls.value) {
    clear(game.room);
    // A whole listing would put a challenge among the player's games.
    otherTabs.postMessage(isChallenge(game) ? { room: game.room, status: game.status } : game);
  }
}

function nameOf(game: Listing): Promise<string> {
  return findGame(game.game).then(
    ({ name }) => name,
    () => game.game,
  );
}

function raise(game: Listing, event: Notice['event'] | null): void {
  const { room } = game;
  if (room === openRoom.value || !deservesCall(game)) return;
  const ring = async () => {
    const gameName = await nameOf(game);
    if (aboutToRing.get(room) !== timer) return;
    aboutToRing.delete(room);
    const others = raised.value.filter((call) => call.room !== room);
    raised.value = [...others, { room, started: event === 'started', gameName }];
    const call = calls.value.find((call) => call.game.room === room);
    if (!call) return;
    // Of several that come together, the last one sounds.
    if (!aboutToRing.size) playSound(event === 'offer' ? 'notice' : 'turn');
    if (document.hidden || !document.hasFocus())
      void showNotification(room, `${call.headline} · ${gameName}`, company(game));
  };
  clearTimeout(aboutToRing.get(room));
  const timer = setTimeout(ring, ARRIVES_WITHIN);
  aboutToRing.set(room, timer);
}

function onNotice({ event, game }: Notice): void {
  told.set(game.room, game);
  updateMyGame(game);
  if (!myGames.value) void refreshMyGames();
  if (event === 'changed') return;
  if (event !== 'ended') raise(game, event);
  else if (game.invited && game.room !== openRoom.value)
    toast(t`${{ name: isolated(game.invited) }} has not accepted your challenge.`, game.room);
  else if (game.room !== openRoom.value && deservesCall(game))
    void nameOf(game).then((name) => toast(t`Your game of ${name} has ended.`, game.room));
}

/** It is told again on each new socket, but rings only once. */
function onChallenge(game: Listing): void {
  if (!told.has(game.room)) raise(game, 'offer');
  told.set(game.room, game);
}

/** The player has this before their eyes, in this tab or another. */
function onSeen(standing: Standing): void {
  told.set(standing.room, standing);
  clear(standing.room);
  updateMyGame(standing);
}

/** No notice is sent while any tab is in the room, so a hidden one has the others look it up. */
function shareStanding(): void {
  if (standingHere) otherTabs.postMessage(document.hidden ? null : standingHere);
}

function onState(state: StateFrame): void {
  const standing = standingIn(state, connection.player.value);
  if (!standing || JSON.stringify(standing) === JSON.stringify(standingHere)) return;
  standingHere = standing;
  onSeen(standing);
  shareStanding();
}

/**
 * Makes up for lost notices. In a page's first list only a running clock is news, and in a routine
 * one only a start: the player may be making their moves on another device.
 */
function onList(games: Listing[], occasion: 'first' | 'routine' | 'catching up'): void {
  for (const game of games) {
    const before = told.get(game.room);
    const event = eventBetween(before, game);
    if (occasion === 'routine' && event && event !== 'started') continue;
    if (occasion !== 'first' && event) raise(game, event);
    if (occasion === 'first' && !before && isUrgent(game)) raise(game, null);
    told.set(game.room, game);
  }
  for (const { room } of raised.value) {
    if (!calls.value.some(({ game }) => game.room === room)) clear(room);
  }
}

async function catchUp(): Promise<void> {
  await refreshMyGames();
  if (myGames.value) onList(myGames.value, 'catching up');
}

/** A clock goes on running behind a player who has walked away from it. */
async function onLeft(room: string): Promise<void> {
  await catchUp();
  const game = findMyGame(room);
  if (game && isUrgent(game) && !raised.value.some((call) => call.room === room)) raise(game, null);
}

/** Called once, as the page starts. */
export function listenForCalls(): void {
  connection.listen((message) => {
    if (message.type === 'notice') onNotice(message);
    if (message.type === 'challenged') onChallenge(message.game);
    if (message.type === 'challenge_ended') clear(message.room);
    if (message.type === 'state' && message.room === openRoom.value) onState(message);
  });
  connection.onEverySocket(() => setTimeout(catchUp, CATCH_UP_AFTER));

  let isFirst = true;
  myGames.subscribe((games) => {
    if (games) onList(games, isFirst ? 'first' : 'routine');
    isFirst = !games;
  });
  openRoom.subscribe((room) => {
    if (standingHere) setTimeout(onLeft, LEAVING_TAKES, standingHere.room);
    standingHere = null;
    if (room) clear(room);
  });

  otherTabs.onmessage = ({ data }) => (data ? onSeen(data) : catchUp());
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) return;
    shareStanding();
    setTimeout(catchUp, CATCH_UP_AFTER);
  });
}
