import { expect, test } from 'vitest';
import { pgn } from './pgn';

const moves = (squares: string) => squares.split(' ').map((move) => ({ seat: 0, move }));
const record = { format: 1, game: 'reversi', options: {}, moves: moves('f5 d6 c3') };

test('variations and comments are written where they belong', () => {
  const inner = { ply: 1, variations: [{ moves: moves('d3') }] };
  const notes = [
    { ply: 0, comment: 'Club {final}' },
    { ply: 1, comment: 'Usual', variations: [{ moves: moves('f6 e6'), notes: [inner] }] },
    { ply: 3, variations: [{ moves: moves('d3'), notes: [{ ply: 1, comment: 'Then' }] }] },
  ];
  expect(pgn({ ...record, notes }).split('\n\n')[1]).toBe(
    '{Club (final)} 1. f5 {Usual} 1... d6 (1... f6 2. e6 (2. d3)) 2. c3 (2. c3 d3\n{Then}) *\n',
  );
});

test('the tags give the players, the position and how the game ended', () => {
  const board = ['xo......', ...Array(7).fill('........')];
  const text = pgn({
    ...record,
    options: { position: { board, turn: 0 } },
    players: ['Ada "A"', ''],
    date: '2026-03-01',
    result: { winners: [1], scores: [1, 1], reason: 'timeout' },
  });
  expect(text).toBe(
    '[Event "Parlour"]\n[Date "2026.03.01"]\n[Black "Ada \\"A\\""]\n[White "?"]\n[Result "0-1"]\n' +
      `[Termination "time forfeit"]\n[FEN "XO${'-'.repeat(62)} X"]\n\n1. f5 d6 2. c3 0-1\n`,
  );
});
