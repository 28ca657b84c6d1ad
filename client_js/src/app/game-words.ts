// What both a call and a list say of a game.
import { t } from '@lingui/core/macro';
import { listed } from '../pages/words';
import { shownName } from '../ui/names';
import type { Listing } from '../wire/protocol';

export function offered(kind: NonNullable<Listing['offer']>): string {
  return {
    draw: t`Draw offered`,
    takeback: t`Takeback asked`,
    pause: t`Pause asked`,
    resume: t`Asked to resume`,
    rematch: t`Rematch offered`,
  }[kind];
}

/** In one's own games, the others are what tells one from the next. */
export function company(
  { players, seat = null, local }: Listing,
  show: (name: string, seat: number) => string = shownName,
): string {
  const me = local ? null : seat;
  const others = listed(
    players.flatMap((name, at) => (name === null || at === me ? [] : show(name, at))),
  );
  return me !== null && others ? t`With ${others}` : others;
}
