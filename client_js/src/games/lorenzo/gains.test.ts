import { expect, test } from 'vitest';
import { BOX, space } from './box';
import { gainsOf, immediateEffects, itemised, spaceEffects } from './gains';
import { effectText } from './words';

const named = (items, name) => items.find((each) => each.name === name);
const family = (fields) => ({ cards: [], ...fields });
const PREACHER = family({ cards: [named(BOX.cards, 'Preacher').id] });
const struck = (tile) => family({ excommunications: [tile] });

test.each([
  ['a spectator', null, 'territory-4', 'Gain 2 wood.'],
  ['the Preacher', PREACHER, 'territory-4', ''],
  ['the Preacher', PREACHER, 'market-1', 'Gain 5 coins.'],
  ['X12', struck('X12'), 'market-1', 'Gain 4 coins.'],
  ['X12', struck('X12'), 'council', 'Choose 1 council privilege.'],
  ['X11', struck('X11'), 'market-3', 'Gain 2 coins and 2 military points.'],
  ['X14', struck('X14'), 'character-4', 'Gain 1 stone.'],
])('%s is promised its own gain', (_, own, id, words) => {
  expect(spaceEffects(own, space(id)).map(effectText).join(' ')).toBe(words);
});

test('wood and stone together lose one piece, of the player’s choice', () => {
  expect(gainsOf(struck('X14'), { wood: 1, stone: 1 })).toEqual([
    { wood: 0, stone: 1 },
    { wood: 1, stone: 0 },
  ]);
});

test('Santa Rita doubles resources, and then an excommunication takes one', () => {
  const own = { ...struck('X12'), leaders: [named(BOX.leaders, 'Santa Rita').id] };
  const taken = { immediate: [{ type: 'gain', goods: { coin: 3, mp: 2 } }] };
  expect(immediateEffects(own, taken)[0].goods).toEqual({ coin: 5, mp: 2 });
});

test('cards that a tile makes worthless are scored, and the tile takes the points away', () => {
  const cards = BOX.cards.filter(({ kind }) => kind === 'character').map(({ id }) => id);
  const own = { ...struck('X31'), cards: cards.slice(0, 4) };
  const tally = { territories: 0, characters: 0, ventures: 0, excommunication: 0, total: 7 };
  expect(itemised(own, tally)).toEqual({ ...tally, characters: 10, excommunication: -10 });
});
