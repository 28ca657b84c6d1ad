// The parts of a GameModule that are the same for Kalah and Oware.
import { t } from '@lingui/core/macro';
import type { View } from '../../wire/kalah';
import type { Move } from '../module';
import { type Event, findEvent } from './events';
import { narrate, stones } from './words';

function Entry({ move: { move: pit, events } }: { move: Move<Event> }) {
  const capture = findEvent(events, 'capture');
  const note =
    (capture && t`takes ${{ taken: capture.stones }}`) ??
    (findEvent(events, 'again') && t({ message: 'again', context: 'extra turn' })) ??
    (findEvent(events, 'grand_slam') && t({ message: 'slam', context: 'grand slam' }));
  return (
    <>
      {t`Pit ${pit}`} {note && <span class="soft small">{note}</span>}
    </>
  );
}

export const mancalaParts = {
  narrate,
  Entry,
  scores: (view: View) => view.stores,
  review: {
    margin: stones,
    name: (pit: string) => t`pit ${pit}`,
  },
  sides: [
    {
      colour: '#14606b',
      get name() {
        return t({ message: 'Teal', context: 'mancala' });
      },
    },
    {
      colour: '#962f3c',
      get name() {
        return t({ message: 'Red', context: 'mancala' });
      },
    },
  ],
};
