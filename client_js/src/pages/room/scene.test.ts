import { expect, test } from 'vitest';
import type { StateFrame } from '../../wire/protocol';
import { isUnderWay } from './scene';

const [MOVED, OUT, LATE] = [{ seq: 1 }, { seq: 1, out: true }, { seq: 0 }];

test.each([
  [[MOVED, LATE, LATE], undefined, false],
  [[MOVED, MOVED, LATE], 0, true],
  [[MOVED, OUT, LATE], 2, true],
  [[MOVED, OUT, LATE], 0, false],
  [[OUT, OUT, LATE, LATE], undefined, false],
])('a race of %j without seat %s is under way: %s', (seats, without, expected) => {
  const state = { seats, racing: [0] } as unknown as StateFrame;
  expect(isUnderWay(state, without)).toBe(expected);
});
