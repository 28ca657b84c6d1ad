import { expect, test } from 'vitest';
import { BOX, card, leader } from './box';
import { narrate, recap, standingEvents } from './narration';
import { nameOf } from './titles';
import { cardText, needsText } from './words';

const NAMES = ['Ada', 'Bo'];

test('a card is worded from its data', () => {
  expect(cardText(card(80))).toBe(
    'Support to the Bishop. Cost: 1 wood, 1 stone and 2 coins; or 2 military points, if you hold 4 military points. At once: Gain 3 faith points. At the end: Score 1 victory point.',
  );
  expect(cardText(card(29))).toContain(
    'Production of 4 or more: You may exchange 1 wood for 3 coins, or 2 wood for 5 coins.',
  );
  expect(needsText(leader('l08'))).toBe('2 territories and 4 characters');
});

test('every card and leader has a message with the name that the server gives it', () => {
  const named = [...BOX.cards, ...BOX.leaders];
  expect(named.map(nameOf)).toEqual(named.map(({ name }) => name));
});

test('a move tells what each player paid and gained', () => {
  const events = [
    { type: 'supported', seat: 0 },
    { type: 'paid', seat: 0, goods: { fp: 3 }, purpose: 'church' },
    { type: 'gained', seat: 0, goods: { vp: 3 }, source: 'church' },
    { type: 'excommunicated', seat: 1, tile: 'X25', by_choice: false },
  ];
  expect(narrate({ seat: 0, move: 'support', events }, NAMES)).toBe(
    'Ada supported the Church, gave up 3 faith points, gained 3 victory points from the Church. Bo had too little faith and was excommunicated (“You may not use the market”).',
  );
});

test('the log drops an undone step, but not a withdrawal that came between', () => {
  const placed = { type: 'placed', seat: 0, member: 'white', space: 'council' };
  const left = { type: 'withdrew', seat: 2 };
  const moves = new Map([
    [1, { seat: 0, move: 'white council', events: [placed] }],
    [2, { seat: 2, move: 'resign', events: [left] }],
    [3, { seat: 0, move: 'undo', events: [{ type: 'undid', seat: 0 }] }],
  ]);
  expect(standingEvents(moves, 2)).toEqual([placed, left]);
  expect(standingEvents(moves, 3)).toEqual([left]);
});

test('an ended turn is told by its card, or else by its space', () => {
  const placed = { type: 'placed', member: 'white', space: 'council' };
  const moves = new Map([
    [
      1,
      {
        seat: 0,
        move: 'a',
        events: [
          { ...placed, seat: 0 },
          { type: 'took', seat: 0, card: 80 },
        ],
      },
    ],
    [2, { seat: 0, move: 'end', events: [] }],
    [3, { seat: 1, move: 'b', events: [{ ...placed, seat: 1 }] }],
    [4, { seat: 1, move: 'end', events: [] }],
    [5, { seat: 0, move: 'end', events: [] }],
  ]);
  expect(recap(moves, 2, NAMES)).toBe('Ada took Support to the Bishop.');
  expect(recap(moves, 3, NAMES)).toBeUndefined();
  expect(recap(moves, 4, NAMES)).toBe('Bo sent the white member to the Council Palace.');
  expect(recap(moves, 5, NAMES)).toBeUndefined();
});

test('right-to-left names keep their order in a list', () => {
  const events = [{ type: 'round', round: 1, dice: [1, 2, 3], order: [0, 1] }];
  expect(narrate({ seat: 0, move: '', events }, ['שרה', 'דן'])).toContain(
    'Order: \u2068שרה\u2069, \u2068דן\u2069',
  );
});
