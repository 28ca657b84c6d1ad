import { expect, test } from 'vitest';
import type { Listing } from '../../wire/protocol';
import { notesOn, standingWords } from './listing-words';

const HOUR = 3_600_000;
const GAME: Listing = {
  room: 'r',
  game: 'kalah',
  status: 'playing',
  players: ['Ada', 'Bo'],
  created: 0,
  seat: 0,
};
const WON: Partial<Listing> = {
  status: 'over',
  result: { winners: [0], scores: [], reason: 'finished' },
};

test.each<[Partial<Listing>, string]>([
  [{}, 'In play'],
  [{ your_turn: true }, 'Your turn'],
  [{ your_turn: true, local: true }, 'In play'],
  [{ paused: true }, 'Paused'],
  [{ offer: 'draw' }, 'Answer'],
  [WON, 'You win!'],
  [{ ...WON, local: true }, 'Ada wins'],
])('a game with %j stands as "%s"', (fields, words) => {
  expect(standingWords({ ...GAME, ...fields }, true)).toBe(words);
});

test.each<[number, boolean, string]>([
  [71.9 * HOUR, true, 'You have 2d 23h left'],
  [5.9 * HOUR, false, 'They have 5 hours left'],
  [0.5 * HOUR, true, 'You have 30 minutes left'],
  [-1, true, 'You have 0 minutes left'],
])('a deadline in %d ms is rounded down', (left, your_turn, words) => {
  expect(notesOn({ ...GAME, your_turn, deadline: 1000 + left }, true, 1000)).toEqual([words]);
});
