import { lazy } from '../../ui/lazy';
import type { Event, Options, View } from '../../wire/lorenzo';
import type { GameModule } from '../module';
import { Board } from './board';
import { SIDES } from './box';
import { Entry } from './log';
import { narrate, recap } from './narration';

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
  recap,
  Entry,
  layout: 'wide',
  sides: SIDES,
  scores: ({ final, families }) =>
    final ? final.tallies.map(({ total }) => total) : families.map(({ goods }) => goods.vp ?? 0),
} satisfies GameModule<View, Event, Options>;
