import { expect, test } from 'vitest';
import { matchesOf } from './matches';

test('winners stand in the next round before it is paired, on the side that they came from', () => {
  const reached = { a: 2, b: 1, c: 2 };
  const rows = Object.entries(reached).map(([player, points], at) => ({
    player,
    points,
    seed: at,
  }));
  const games = [
    { round: 1, board: 0, players: ['a'] },
    { round: 1, board: 1, players: ['c', 'b'] },
    { round: 1, board: 1, players: ['b', 'c'] },
  ];
  const columns = matchesOf({ games, byPlayer: new Map(rows.map((row) => [row.player, row])) }, 2);
  const drawn = columns.map((matches) =>
    matches.map(({ players, games }) => [...players.map((one) => one?.player), games.length]),
  );
  expect(drawn).toEqual([
    [
      ['a', undefined, 1],
      ['b', 'c', 2],
    ],
    [['a', 'c', 0]],
  ]);
});
