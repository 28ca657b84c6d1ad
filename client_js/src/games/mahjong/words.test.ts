import { expect, test } from 'vitest';
import type { View } from '../../wire/mahjong';
import { explainResult } from './words';

test.each([
  ['the fewest win', [1], [70, 6], 'Fewest tiles when time ran out: 6 – 70.'],
  ['a tie', [0, 1], [8, 8], 'Fewest tiles when time ran out: 8 – 8.'],
  ['an older race, lost by the first flag', [0], [70, 6], undefined],
  ['a solo game', [], [], undefined],
])('a timeout is told truly: %s', (_, winners, tiles, words) => {
  const view = { racers: tiles.map((left) => ({ left, out: false })) } as View;
  expect(explainResult({ winners, scores: [], reason: 'timeout' }, view)).toBe(words);
});
