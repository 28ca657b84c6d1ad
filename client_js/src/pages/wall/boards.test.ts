import { expect, test } from 'vitest';
import { nextBoards } from './boards';

/** A capital is a game that is over, and "-" a bye. */
const games = (rooms: string, round: number) =>
  [...rooms].map((room) => ({
    round,
    room: room === '-' ? null : room.toLowerCase(),
    points: /[a-z]/.test(room) ? null : [1, 0],
  }));

test.each([
  ['the leaders’ six are shown', '', '-aBcdefgh', 1, 'acdefg'],
  ['boards keep their places as ranks change', 'abc', 'cba', 1, 'abc'],
  ['a finished board gives way to one that runs', 'abcdef', 'aBcdefg', 1, 'agcdef'],
  ['and otherwise stays', 'abc', 'ABc', 1, 'abc'],
  ['but not into the next round', 'abc', 'de', 2, 'de'],
  ['in an arena, a game that is no longer sent gives way', 'ab', 'bc', 0, 'cb'],
])('%s', (_, shown, sent, round, expected) => {
  const next = nextBoards(games(shown, 1), games(sent, round), round, 6);
  expect(next.map(({ room }) => room).join('')).toBe(expected);
});
