import { t } from '@lingui/core/macro';
import { formatList } from '../../i18n/formats';
import { lazy } from '../../ui/lazy';
import type { Event, View } from '../../wire/nine-almonds';
import type { GameModule, Move } from '../module';
import { Board } from './board';

function narrate({ events: [jumps] }: Move<Event>): string {
  if (!jumps) return '';
  const [start = '', ...rest] = jumps.path;
  const [landings, taken] = [formatList(rest), formatList(jumps.taken)];
  return jumps.undone
    ? t`Undone: the almond is back on ${start}, and ${taken} returned.`
    : t`The almond on ${start} jumped to ${landings}, taking ${taken}.`;
}

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
} satisfies GameModule<View, Event>;
