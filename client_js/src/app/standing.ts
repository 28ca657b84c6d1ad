// Where a player stands in one of their games, and which changes are worth calling them for.
import type { Listing, StateFrame } from '../wire/protocol';

export type Standing = Pick<
  Listing,
  'room' | 'status' | 'your_turn' | 'offer' | 'paused' | 'first_move_by'
>;

export function hasMoved({ seats, rewinds = 0 }: StateFrame, at: number): boolean {
  // A takeback raises every seat's `seq`, also of one that has never moved.
  return (seats[at]?.seq ?? 0) > rewinds;
}

/** Null for a spectator. */
export function standingIn(state: StateFrame, player: string | null): Standing | null {
  const seat = state.seats.findIndex((taken) => taken?.player === player);
  if (seat < 0) return null;
  const owesFirstMove = state.to_move.includes(seat) && !hasMoved(state, seat);
  return {
    room: state.room,
    status: state.status,
    your_turn: state.to_move.includes(seat),
    offer: state.offers?.find(({ awaited }) => awaited?.includes(seat))?.kind,
    paused: state.paused,
    first_move_by: owesFirstMove && state.clock?.initial ? state.clock.abort_at : null,
  };
}

/** At a puzzle or a shared screen it is always one's turn, but nobody is kept waiting. */
function hasRivals({ players, local }: Listing): boolean {
  return players.length > 1 && !local;
}

/** A seat is kept for the player, who has not taken it yet. Nobody else is told of such a room. */
export function isChallenge({ invited, seat, status }: Listing): boolean {
  return !!invited && seat == null && status === 'waiting';
}

export function isAwaited(game: Listing): boolean {
  if (isChallenge(game)) return true;
  return hasRivals(game) && !!(game.your_turn || game.offer);
}

export function isRunning({ status, paused }: Listing): boolean {
  return status === 'playing' && !paused;
}

/** Its clock counts minutes, so it is lost unless its player comes now. */
export function isUrgent(game: Listing): boolean {
  return hasRivals(game) && isRunning(game) && !!game.clock?.initial;
}

/** Without a clock, the computer can wait for ever. */
export function deservesCall(game: Listing): boolean {
  const people = game.player_ids?.filter((id) => id && !id.startsWith('bot-')) ?? [];
  return hasRivals(game) && (people.length > 1 || !!game.clock || isChallenge(game));
}

/** The event of the notice that would have told of this change. */
export function eventBetween(before: Standing | undefined, game: Listing) {
  if (game.status === 'playing' && (before?.status ?? 'waiting') === 'waiting') return 'started';
  if (game.your_turn && !before?.your_turn) return 'turn';
  return game.offer && game.offer !== before?.offer ? 'offer' : null;
}
