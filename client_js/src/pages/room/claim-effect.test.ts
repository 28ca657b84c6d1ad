import { expect, test } from 'vitest';
import type { StateFrame } from '../../wire/protocol';
import { allRacersGoneAt, claimEffect, foreseeClaim } from './claim-effect';

const SEATS = { m: { seq: 1 }, l: { seq: 0 }, o: { seq: 1, out: true } };
const NOW = 10;
const [HERE, GONE, LEAVING] = [null, NOW, NOW + 1];

// A seat has moved, is late with its first move, or is out. Seat 0 claims against seat 1.
test.each([
  ['ml', null, [HERE, GONE], 'calls off'],
  ['mm', null, [HERE, GONE], 'wins'],
  ['mml', null, [HERE, GONE, HERE], 'calls off'],
  ['mmm', null, [HERE, GONE, GONE], 'puts out'],
  ['mmoo', null, [HERE, GONE, HERE, HERE], 'wins'],
  ['ml', [1], [HERE, GONE], 'calls off'],
  ['mm', [0, 1], [HERE, GONE], 'wins'],
  ['mm', [1], [HERE, GONE], 'ends race'],
  ['mmm', [1], [HERE, GONE, HERE], 'ends race'],
  ['mmm', [1, 2], [HERE, GONE, GONE], 'ends race'],
  ['mml', [1, 2], [HERE, GONE, GONE], 'ends race'],
  ['mmm', [1, 2], [HERE, GONE, LEAVING], 'puts out'],
  ['mmm', [1, 2], [HERE, GONE, HERE], 'puts out'],
  ['mmm', [0, 1, 2], [HERE, GONE, GONE], 'puts out'],
  ['mll', [1, 2], [HERE, GONE, GONE], 'calls off'],
  ['mmmm', [1, 2, 3], [HERE, GONE, GONE, GONE], 'ends race'],
  ['mmmm', [1, 2, 3], [HERE, GONE, GONE, HERE], 'puts out'],
  ['mmmo', [1, 2], [HERE, GONE, GONE, HERE], 'ends race'],
])('at %s, with %j racing and claims at %j, a claim %s', (letters, racing, claimAt, expected) => {
  const seats = [...letters].map((letter) => SEATS[letter as keyof typeof SEATS]);
  const state = { seats, racing } as unknown as StateFrame;
  const allGone = (allRacersGoneAt(state, claimAt) ?? Infinity) <= NOW;
  expect(claimEffect(state, 1, allGone)).toBe(expected);
});

test.each([
  [1001, 'puts out', 0],
  [1000, 'ends race', 1000],
  [1, 'ends race', 1],
  [0, 'ends race', 0],
])('%i ms before the last racer is gone, a claim %s after %i ms', (untilAllGone, effect, wait) => {
  const state = { seats: [SEATS.m, SEATS.m, SEATS.m], racing: [1, 2] } as unknown as StateFrame;
  expect(foreseeClaim(state, 1, untilAllGone)).toEqual({ effect, wait });
});

test('a tournament’s no-show forfeits, also to a racer who has finished', () => {
  const state = { seats: [SEATS.m, SEATS.l], racing: [1], tournament: 'k7m2' };
  expect(claimEffect(state as unknown as StateFrame, 1, true)).toBe('wins');
});
