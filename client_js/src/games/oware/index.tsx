import { lazy } from '../../ui/lazy';
import type { Event, Options, View } from '../../wire/oware';
import { MancalaBoard } from '../kalah/board';
import { mancalaParts } from '../kalah/parts';
import type { GameModule } from '../module';
import { foreseeOware } from './foresee';

export default {
  ...mancalaParts,
  Board: (props) => (
    <MancalaBoard {...props} look="oware" foresee={foreseeOware} mustFeed={props.view.must_feed} />
  ),
  Rules: lazy(() => import('./rules')),
} satisfies GameModule<View, Event, Options>;
