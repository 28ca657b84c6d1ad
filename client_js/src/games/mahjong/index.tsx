import { lazy } from '../../ui/lazy';
import type { Event, Options, View } from '../../wire/mahjong';
import type { GameModule } from '../module';
import { Board } from './board';
import { describeOptions } from './layouts';
import { entry, explainResult, narrate } from './words';

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
  Entry: ({ move }) => <>{entry(move)}</>,
  describeOptions,
  explainResult,
  layout: 'wide',
} satisfies GameModule<View, Event, Options>;
