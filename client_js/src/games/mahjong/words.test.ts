import { expect, test } from 'vitest';
import type { View } from '../../wire/mahjong';
import type { Result } from '../../wire/protocol';
import { explainResult } from './words';

test.each<[Result['reason'], number[], number[], string | undefined]>([
  ['timeout', [1], [70, 6], 'Time ran out: the fewest tiles left win.'],
  ['timeout', [0, 1], [8, 8], 'Time ran out with equal tiles left.'],
  // An older race, which the first flag lost.
  ['timeout', [0], [70, 6], undefined],
  ['timeout', [], [], undefined],
  ['finished', [1], [70, 0], 'The first to clear the board wins.'],
  ['finished', [1], [70, 6], 'All are stuck: the fewest tiles left win.'],
  ['abandoned', [1], [70, 6], 'A racer left before the end.'],
  ['resigned', [1], [70, 6], undefined],
])('%s, won by %j with %j tiles left, is told truly', (reason, winners, tiles, words) => {
  const view = { racers: tiles.map((left) => ({ left, out: false })) } as View;
  expect(explainResult({ winners, scores: [], reason }, view)).toBe(words);
});
