import { listed } from '../../pages/words';
import { lazy } from '../../ui/lazy';
import type { Event, View } from '../../wire/nine-almonds';
import type { GameModule, Move } from '../module';
import { Board } from './board';

function narrate({ events: [jumps] }: Move<Event>): string {
  if (!jumps) return '';
  const [start, ...landings] = jumps.path;
  return jumps.undone
    ? `Undone: the almond is back on ${start}, and ${listed(jumps.taken)} returned.`
    : `The almond on ${start} jumped to ${listed(landings)}, taking ${listed(jumps.taken)}.`;
}

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
} satisfies GameModule<View, Event>;
