// What a row says of a room, in the lobby and among one's own games.
import { OFFERED } from '../../app/game-words';
import { isAwaited } from '../../app/standing';
import { isolated } from '../../ui/names';
import type { Listing } from '../../wire/protocol';
import { plural, timeLeft, verdict } from '../words';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

export function namesOf({ players }: Listing): string[] {
  return players.map((name) => isolated(name ?? ''));
}

/** The lobby gives no `seat`, so there `isMine` tells one's own rooms. */
export function standingWords(listing: Listing, isMine: boolean): string {
  const { status, players, seat = null, result, local, paused } = listing;
  if (result) return verdict(result, namesOf(listing), local ? null : seat);
  if (paused) return 'Paused';
  if (isAwaited(listing)) return listing.your_turn ? 'Your turn' : 'Answer';
  if (seat !== null) return status === 'waiting' ? 'Waiting' : 'In play';
  if (isMine) return status === 'waiting' ? 'Your room' : 'Your game';
  const free = players.filter((name) => name === null).length;
  return status === 'waiting' ? `${plural(free, 'seat')} free` : 'Watch';
}

/** Rounds down, and to what stays true between two refreshes of a list. */
function roughly(left: number): string {
  if (left >= 24 * HOUR) return timeLeft(left);
  const [unit, size] = left >= HOUR ? (['hour', HOUR] as const) : (['minute', MINUTE] as const);
  const count = Math.max(0, Math.floor(left / size));
  return count.toLocaleString('en-GB', { style: 'unit', unit, unitDisplay: 'long' });
}

/** `now` is service time. */
export function notesOn(listing: Listing, isMine: boolean, now: number): string[] {
  const { offer, deadline, ended, created, result, seat = null, players, local } = listing;
  const left = deadline && seat !== null && roughly(deadline - now);
  const isAlone = seat !== null && players.filter((name) => name !== null).length === 1;
  const date = new Date(ended ?? created).toLocaleDateString(undefined, { dateStyle: 'medium' });
  return [
    offer && OFFERED[offer],
    left && (listing.your_turn ? `You have ${left} left` : `They have ${left} left`),
    listing.host_away && !isMine && 'Host is away',
    local && players.length > 1 && 'Shared screen',
    listing.from_record && 'From a saved game',
    listing.custom && 'Custom options',
    (result || isAlone) && date,
  ].filter((note): note is string => !!note);
}
