import { expect, test } from 'vitest';
import { follow, reading, run, stop } from './stopwatch';

const started = follow(follow(undefined, 0, 0, false), 1, 0, false);

test('time stops while the board is stuck, and runs on from the next move', () => {
  const stuck = follow(started, 2, 5000, true);
  expect(reading(stuck, 60_000)).toBe(5000);
  expect(reading(follow(stuck, 3, 60_000, false), 62_000)).toBe(7000);
});

test('a pause is not charged, however often it is begun', () => {
  const paused = stop(stop(started, 3000), 9000);
  expect(reading(run(paused, 20_000), 21_000)).toBe(4000);
});

test('a reload at the same move changes nothing', () => {
  const paused = { ...stop(started, 3000), paused: true };
  expect(follow(paused, 1, 0, false)).toBe(paused);
});

test('a restart begins afresh, and is remembered', () => {
  const again = follow({ ...stop(started, 3000), hints: 2 }, 0, 0, false);
  expect(again).toMatchObject({ hints: 0, stoppedAt: null, whole: true, restarted: true });
  expect(follow(again, 1, 0, false).restarted).toBe(true);
});

test('a game that was joined after its start earns no best time', () => {
  expect(started.whole).toBe(true);
  expect(follow(follow(undefined, 70, 0, false), 72, 2000, false).whole).toBe(false);
});
