import { expect, test } from 'vitest';
import { question } from './question';

const table = { view: { phase: 'actions' }, legal: [], toMove: [], names: [], live: true };

test('a game in which nobody may move is paused until it has a result', () => {
  expect(question({ ...table, result: null }).text).toBe('The game is paused.');
  expect(question({ ...table, result: { reason: 'resigned' } }).text).toBe('The game is over.');
});
