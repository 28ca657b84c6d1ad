// What both a call and a list say of a game.
import { listed } from '../pages/words';
import type { Listing } from '../wire/protocol';

export const OFFERED = {
  draw: 'Draw offered',
  takeback: 'Takeback asked',
  pause: 'Pause asked',
  resume: 'Asked to resume',
  rematch: 'Rematch offered',
};

/** In one's own games, the others are what tells one from the next. */
export function company({ players, seat = null, local }: Listing): string {
  const me = local ? null : seat;
  const others = listed(players.flatMap((name, at) => (name === null || at === me ? [] : name)));
  return me !== null && others ? `With ${others}` : others;
}
