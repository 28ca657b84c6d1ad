import { lazy } from '../../ui/lazy';
import type { Event, View } from '../../wire/magic-square';
import type { GameModule } from '../module';
import { Board } from './board';
import { narrate } from './words';

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
} satisfies GameModule<View, Event>;
