import { expect, test } from 'vitest';
import type { Result, SeatFrame } from '../../wire/protocol';
import { whoEndedIt, whyOut } from './departures';

const ADA: SeatFrame = { player: 'a', name: 'Ada', seq: 1 };

test.each<[SeatFrame['departure'], Result['reason'], number[], string, string]>([
  ['abort', 'aborted', [], 'Bo called the game off.', 'You called the game off.'],
  ['no_first_move', 'aborted', [], 'Bo made no first move in time.', 'You made no first move'],
  ['absence', 'aborted', [], 'Bo was away, so it was called off.', 'You were away, so it was'],
  ['absence', 'abandoned', [0], 'Bo left the game.', 'You were away too long'],
  ['absence', 'abandoned', [1], 'Bo left, so the scores decided.', 'You were away, so the scores'],
  ['no_answer', 'abandoned', [0], 'Bo gave no answer for 7 days.', 'You gave no answer'],
])('Bo’s %s in a race that is %s, won by %j', (departure, reason, winners, toAda, toBo) => {
  const seats = [ADA, { ...ADA, departure }];
  const state = { seats, result: { winners, reason, scores: [] }, racing: [] };
  expect(whoEndedIt(state, ['Ada', 'Bo'], 0)).toBe(toAda);
  expect(whoEndedIt(state, ['Ada', 'Bo'], 1)).toContain(toBo);
});

test('someone who was put out earlier is told why, and did not end the game', () => {
  const out: SeatFrame = { ...ADA, out: true, departure: 'absence' };
  const result: Result = { winners: [0], reason: 'finished', scores: [] };
  expect(whoEndedIt({ seats: [ADA, ADA, out], result }, [], 0)).toBeUndefined();
  expect(whyOut(out)).toBe('You were away too long, and were put out.');
});

test('a no-show in a tournament’s race is not said to have called it off, or lost on scores', () => {
  const result = { winners: [], scores: [], reason: 'aborted' };
  const state = {
    seats: [{}, { departure: 'absence' }],
    result,
    racing: [0, 1],
    tournament: 'k7m2',
  };
  expect(whoEndedIt(state, ['Ada', 'Bo'], 0)).toBe('Bo left the game.');
});
