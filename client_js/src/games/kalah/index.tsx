import { lazy } from '../../ui/lazy';
import type { Event, Options, View } from '../../wire/kalah';
import type { GameModule } from '../module';
import { MancalaBoard } from './board';
import { foreseeKalah } from './foresee';
import { mancalaParts } from './parts';

export default {
  ...mancalaParts,
  Board: (props) => (
    <MancalaBoard {...props} look="kalah" foresee={foreseeKalah(props.options.capture)} />
  ),
  Rules: lazy(() => import('./rules')),
} satisfies GameModule<View, Event, Options>;
