import { expect, test } from 'vitest';
import { ggf, transcript } from './downloads';

const moves = [0, 1, 1].map((seat, n) => ({ seat, move: ['f5', 'd6', 'c3'][n] }));
const record = { format: 1, game: 'reversi', options: {}, moves };

test('passes are written out, and a name cannot end its field or its game', () => {
  const text = ggf({ ...record, players: ['Ada]W[a1 ;)', '(;Bo'] });
  expect(text).toContain('PB[Ada|W|a1 :)]PW[(:Bo]RE[?]');
  expect(text).toMatch(/B\[f5\]W\[d6\]B\[pass\]W\[c3\];\)\n$/);
});

test.each([
  [{ initial: 300, increment: 3 }, 'TI[05:00/00:03]'],
  [{ initial: 10_800 }, 'TI[180:00/00:00]'],
  [{ initial: 61.1, increment: 0.5 }, 'TI[01:01.1/00:00.5]'],
  [{ days: 3 }, ''],
  [null, ''],
])('the clock %j is written as %j, and the date with it', (clock, written) => {
  const text = ggf({ ...record, clock, date: '2026-03-01' });
  expect(text).toContain(`DT[2026-03-01]PB[]PW[]RE[?]${written}TY[8]`);
});

test.each([
  [[0], [13, 0], 'finished', '+64.00'],
  [[1], [30, 33], 'finished', '-4.00'],
  [[0, 1], [31, 31], 'finished', '+0.00'],
  [[1], [9, 2], 'resigned', '-64.00:r'],
  [[0], [2, 9], 'timeout', '+64.00:t'],
  [[0, 1], [2, 9], 'agreed', '+0.00:s'],
  [[], [2, 2], 'aborted', '?'],
])('winners %j with %j, %s, is %s', (winners, scores, reason, written) => {
  expect(ggf({ ...record, result: { winners, scores, reason } })).toContain(`RE[${written}]`);
});

test('a game from a position says where it starts, and that its first side passed', () => {
  const board = ['xo......', ...Array(7).fill('........')];
  const set = { ...record, options: { position: { board, turn: 1 } } };
  const game = { ...set, moves: [{ seat: 0, move: 'c1' }] };
  expect(ggf(game)).toContain(`BO[8 *O------ ${'-------- '.repeat(7)}O]W[pass]B[c1];)`);
  expect(transcript(game)).toBe(`XO${'-'.repeat(62)} O c1\n`);
  expect(ggf(record)).toContain('-------- ---O*--- ---*O--- -------- -------- -------- *]B[f5]');
});
