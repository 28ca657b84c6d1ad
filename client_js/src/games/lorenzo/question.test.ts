import { expect, test } from 'vitest';
import { question } from './question';

const table = { view: { phase: 'actions' }, legal: [], toMove: [], names: [], live: true };

test('a game in which nobody may move is paused until it has a result', () => {
  expect(question({ ...table, result: null }).text).toBe('The game is paused.');
  expect(question({ ...table, result: { reason: 'resigned' } }).text).toBe('The game is over.');
});

test.each([
  [4, 'Refuse, and you keep them, but:'],
  [6, 'Refuse, and they still turn into 7 victory points, but:'],
])('the report of round %i says what becomes of the faith of one who refuses', (round, words) => {
  const view = { phase: 'vatican', round, threats: ['X11', 'X21', 'X31'] };
  const own = { goods: { fp: 6 }, cards: [] };
  expect(question({ ...table, view, own, legal: ['support'] }).more).toContain(words);
});

test('a privilege is offered at what an excommunication leaves of it', () => {
  const effect = { type: 'privileges', count: 1, taken: [] };
  const view = { phase: 'actions', agenda: [{ source: 'council', effect }] };
  const own = { cards: [], excommunications: ['X14'] };
  const { answers } = question({ ...table, view, own, legal: ['privilege materials'] });
  expect(answers[0].label).toBe('Take 1 stone or 1 wood');
});
