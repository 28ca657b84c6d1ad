// The parts of a GameModule that are the same for Kalah and Oware.
import { plural } from '@lingui/core/macro';
import type { View } from '../../wire/kalah';
import type { Move } from '../module';
import { type Event, findEvent } from './events';
import { narrate } from './words';

function Entry({ move: { move, events } }: { move: Move<Event> }) {
  const capture = findEvent(events, 'capture');
  const note =
    (capture && `takes ${capture.stones}`) ??
    (findEvent(events, 'again') && 'again') ??
    (findEvent(events, 'grand_slam') && 'slam');
  return (
    <>
      Pit {move} {note && <span class="soft small">{note}</span>}
    </>
  );
}

export const mancalaParts = {
  narrate,
  Entry,
  scores: (view: View) => view.stores,
  review: {
    margin: (count: number) => plural(count, { one: '# stone', other: '# stones' }),
    name: (move: string) => `pit ${move}`,
  },
  sides: [
    { colour: '#14606b', name: 'Teal' },
    { colour: '#962f3c', name: 'Red' },
  ],
};
