// What a row says of a room, in the lobby and among one's own games.

import { plural, t } from '@lingui/core/macro';
import { offered } from '../../app/game-words';
import { isAwaited, isChallenge } from '../../app/standing';
import { formatDate, formatDuration } from '../../i18n/formats';
import { isolated, shownName } from '../../ui/names';
import { changeText, ratingText } from '../../ui/rating';
import type { Listing } from '../../wire/protocol';
import { timeLeft, verdict } from '../words';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

export function namesOf({ players }: Listing): string[] {
  return players.map((name) => isolated(shownName(name ?? '')));
}

/** The lobby gives no `seat`, so there `isMine` tells one's own rooms. */
export function standingWords(listing: Listing, isMine: boolean): string {
  const { status, players, seat = null, result, local, paused } = listing;
  if (listing.tournament && result?.reason === 'aborted') return t`Forfeited`;
  if (result) return verdict(result, namesOf(listing), local ? null : seat);
  if (paused) return t`Paused`;
  if (isAwaited(listing)) return listing.your_turn ? t`Your turn` : t`Answer`;
  if (seat !== null) return status === 'waiting' ? t`Waiting` : t`In play`;
  if (isMine) return status === 'waiting' ? t`Your room` : t`Your game`;
  const free = players.filter((name) => name === null).length;
  return status === 'waiting'
    ? plural(free, { one: '# seat free', other: '# seats free' })
    : t`Watch`;
}

/** Rounds down, and to what stays true between two refreshes of a list. */
function roughly(left: number): string {
  if (left >= 24 * HOUR) return timeLeft(left);
  const [unit, size] = left >= HOUR ? (['hour', HOUR] as const) : (['minute', MINUTE] as const);
  const count = Math.max(0, Math.floor(left / size));
  return formatDuration({ [unit]: count });
}

/** The opponents' ratings, and once it is over, one's own change. Onlookers get everyone's. */
function ratingNote({ ratings = [], seat, result }: Listing): string {
  const shown = ratings.flatMap((one, at) => {
    if (!result) return one && at !== seat ? ratingText(one) : [];
    return one?.change != null && at === (seat ?? at) ? changeText(one) : [];
  });
  return shown.join(' / ');
}

/** `now` is service time. */
export function notesOn(listing: Listing, isMine: boolean, now: number): string[] {
  const { offer, deadline, ended, created, result, seat = null, players, local } = listing;
  const left = deadline && seat !== null && roughly(deadline - now);
  const isAlone = seat !== null && players.filter((name) => name !== null).length === 1;
  const date = formatDate(ended ?? created);
  return [
    offer && offered(offer),
    listing.invited &&
      (isChallenge(listing)
        ? t`You are challenged`
        : t`Challenge to ${{ name: isolated(listing.invited) }}`),
    left && (listing.your_turn ? t`You have ${left} left` : t`They have ${left} left`),
    listing.rated && t`Rated`,
    ratingNote(listing),
    listing.tournament && t`Tournament`,
    listing.host_away && !isMine && t`Host is away`,
    local && players.length > 1 && t`Shared screen`,
    listing.from_record && t`From a saved game`,
    listing.from_position && t`From a set position`,
    listing.custom && !listing.from_position && t`Custom options`,
    (result || isAlone) && date,
  ].filter((note): note is string => !!note);
}
