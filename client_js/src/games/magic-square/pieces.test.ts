import { expect, test } from 'vitest';
import { afterMoves, linesOf, movesToPut, piecesOf, sumOf } from './pieces';

const pieces = piecesOf([
  [0, -1],
  [null, 2],
]);

test.each([
  ['from the tray to an empty square', 1, 'a2', ['a2=1']],
  ['from the tray onto another', 1, 'a1', ['a1=', 'a1=1']],
  ['to the tray', 0, null, ['a1=']],
  ['onto its own square', 0, 'a1', []],
  ['onto another placed piece', -1, 'a1', ['b1=', 'a1=', 'a1=-1', 'b1=0']],
])('a piece goes %s', (_, piece, square, moves) => {
  expect(movesToPut(pieces, piece, square)).toEqual(moves);
});

test('a piece numbered zero is placed, not lifted', () => {
  expect(afterMoves(new Map(), ['a1=0', 'undo']).get('a1')).toBe(0);
});

test('only a full line is right or wrong', () => {
  const { rows, columns } = linesOf(2);
  const states = [...rows, ...columns].map((line) => sumOf(line, pieces, 1).state);
  expect(states).toEqual(['wrong', 'open', 'open', 'right']);
});
