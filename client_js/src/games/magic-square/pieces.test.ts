import { expect, test } from 'vitest';
import { afterMoves, linesOf, moveToPut, piecesOf, sumOf } from './pieces';

const pieces = piecesOf([
  [0, -1],
  [null, 2],
]);

test.each([
  ['from the tray to an empty square', 1, 'a2', 'a2=1', { a1: 0, b1: -1, a2: 1, b2: 2 }],
  ['from the tray onto another', 1, 'a1', 'a1:=1', { a1: 1, b1: -1, b2: 2 }],
  ['to the tray', 0, null, 'a1=', { b1: -1, b2: 2 }],
  ['to an empty square', 0, 'a2', 'a2:=0', { b1: -1, a2: 0, b2: 2 }],
  ['onto another placed piece', -1, 'a1', 'a1:=-1', { a1: -1, b1: 0, b2: 2 }],
])('a piece goes %s in one move', (_, piece, square, move, after) => {
  expect(moveToPut(pieces, piece, square)).toBe(move);
  expect(Object.fromEntries(afterMoves(pieces, [move]))).toEqual(after);
});

test('a piece that stays where it is makes no move', () => {
  expect([moveToPut(pieces, 0, 'a1'), moveToPut(pieces, 1, null)]).toEqual([null, null]);
});

test('a piece numbered zero is placed, not lifted', () => {
  expect(afterMoves(new Map(), ['a1=0', 'undo']).get('a1')).toBe(0);
});

test('only a full line is right or wrong', () => {
  const { rows, columns } = linesOf(2);
  const states = [...rows, ...columns].map((line) => sumOf(line, pieces, 1).state);
  expect(states).toEqual(['wrong', 'open', 'open', 'right']);
});
