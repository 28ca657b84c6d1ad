import { plural, t } from '@lingui/core/macro';
import { lazy } from '../../ui/lazy';
import type { Event, Options, View } from '../../wire/reversi';
import type { GameModule } from '../module';
import { Board } from './board';
import { ggf, transcript } from './downloads';
import { pgn } from './pgn';
import { count } from './squares';
import { narrate } from './words';

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
  Entry: ({ move: { move, events } }) => (
    <>
      {move}{' '}
      {events.some(({ type }) => type === 'pass') && <span class="soft small">{t`+ pass`}</span>}
    </>
  ),
  scores: (view) => count(view.board.join('')),
  review: {
    margin: (count) => plural(count, { one: '# disc', other: '# discs' }),
    name: (move) => move,
  },
  sides: [
    {
      colour: '#1b1d21',
      get name() {
        return t({ message: 'Black', context: 'reversi' });
      },
    },
    {
      colour: '#f6f2e7',
      get name() {
        return t({ message: 'White', context: 'reversi' });
      },
    },
  ],
  downloads: [
    {
      get label() {
        return t`Transcript`;
      },
      extension: 'txt',
      write: transcript,
    },
    {
      get label() {
        return t({ message: 'GGF', comment: 'The name of a file format.' });
      },
      extension: 'ggf',
      write: ggf,
    },
    {
      get label() {
        return t({ message: 'PGN', comment: 'The name of a file format.' });
      },
      extension: 'pgn',
      write: pgn,
    },
  ],
} satisfies GameModule<View, Event, Options>;
