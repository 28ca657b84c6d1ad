import { expect, test } from 'vitest';
import { clockName, distinct, howItEnded, points, timeLeft, verdict } from './words';

test.each([
  [-5, '0:00.0'],
  [9_999, '0:09.9'],
  [10_000, '0:10'],
  [3_599_999, '59:59'],
  [3_600_000, '1:00:00'],
  [90_000_000, '1d 1h'],
])('%i ms read %s', (milliseconds, text) => expect(timeLeft(milliseconds)).toBe(text));

test.each([
  [null, 'No clock'],
  [{ initial: 300 }, '5+0'],
  [{ initial: 90, increment: 2 }, '90s+2'],
  [{ days: 1 }, '1 day'],
])('the clock %j is called %s', (clock, name) => expect(clockName(clock)).toBe(name));

test('namesakes are told apart', () => {
  expect(distinct(['Guest', 'Bo', 'Guest'])).toEqual(['Guest (A)', 'Bo', 'Guest (C)']);
  expect(distinct(['Bo', 'Bo'], [{ name: 'Black' }, { name: 'White' }])[1]).toBe('Bo (White)');
});

test('a series counts in halves, and in thirds for three', () => {
  expect([0, 0.5, 1.5, 1 / 3].map(points)).toEqual(['0', '½', '1½', '0.33']);
});

test.each([
  [[1], 'finished', 2, 'Bo wins Final score 3 – 1.'],
  [[0], 'timeout', 2, 'You win! Bo ran out of time.'],
  [[0, 1], 'agreed', 2, 'A draw By agreement.'],
  [[0, 2], 'resigned', 3, 'You share the win with Cy By resignation.'],
  [[], 'resigned', 1, 'Game over Given up.'],
  [[], 'aborted', 2, 'Game aborted It counts for nobody.'],
])('winners %j by %s among %i', (winners, reason, seats, words) => {
  const names = ['Ada', 'Bo', 'Cy'].slice(0, seats);
  const result = { winners, reason, scores: [1, 3, 0].slice(0, seats) };
  expect(`${verdict(result, names, 0)} ${howItEnded(result, names)}`).toBe(words);
});
