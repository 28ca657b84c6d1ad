import { expect, test } from 'vitest';
import { accuracyOf } from './accuracy';

const move = (seat: number, before: number, after: number) => ({
  ...{ seat, before, after, exact: true, best: '', grade: null },
  standing: [before / 10, after / 10] as [number, number],
});

test('each side is charged for what its own moves gave away', () => {
  const game = [move(0, 2, 2), move(1, 2, 7), move(0, 7, 7), move(1, 7, 7), move(0, 7, 8)];
  expect(accuracyOf(game, 0)).toEqual({ accuracy: 1, loss: 0 });
  // Scores of a third and one have a mean of two thirds, and a harmonic mean of a half.
  expect(accuracyOf(game, 1)).toEqual({ accuracy: expect.closeTo(7 / 12, 2), loss: 5 });
  expect(accuracyOf(game.slice(0, 1), 1)).toBeNull();
});
