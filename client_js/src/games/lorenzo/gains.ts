// What a family really gets, where its cards, leaders and excommunications change what is printed.
import type { Card, FamilyView, Goods, Rule, Space, Tally } from '../../wire/lorenzo';
import { amounts, BOX, card, cardsOf, type Effect, excommunication, isKind, leader } from './box';

const RESOURCES = ['wood', 'stone', 'coin', 'servant'];

export function lastingEffects(family: FamilyView | null): Effect[] {
  if (!family) return [];
  const leaders = [...(family.leaders ?? []), ...(family.copy?.slice(1) ?? [])];
  return [
    ...family.cards.flatMap((id) => card(id).lasting ?? []),
    ...leaders.flatMap((id) => leader(id).lasting ?? []),
    ...(family.excommunications ?? []).map((id) => excommunication(id).effect),
  ];
}

function hasRule(family: FamilyView | null, name: Rule['name']): boolean {
  return lastingEffects(family).some((each) => each.type === 'rule' && each.name === name);
}

/** What one source gives. With several, the player will choose. */
export function gainsOf(family: FamilyView | null, printed: Goods): Goods[] {
  const options = lastingEffects(family).flatMap((each) =>
    each.type === 'gain_less' ? each.options.flatMap(amounts) : [],
  );
  const lowered = options.flatMap(([unit, less]) =>
    printed[unit] ? { ...printed, [unit]: Math.max(0, printed[unit] - less) } : [],
  );
  return lowered.length ? lowered : [printed];
}

/** The effects as they work out for the family. A gain that comes to nothing is left out. */
function realEffects(family: FamilyView | null, effects: Effect[]): Effect[] {
  return effects.flatMap((effect): Effect[] => {
    if (effect.type !== 'gain') return [effect];
    const [goods = {}, other] = gainsOf(family, effect.goods);
    if (other) return [effect, { type: 'gain_less', options: [{ wood: 1 }, { stone: 1 }] }];
    return amounts(goods).length ? [{ ...effect, goods }] : [];
  });
}

export function spaceEffects(family: FamilyView | null, space: Space): Effect[] {
  const barred = isKind(space.zone) && hasRule(family, 'no_floor_bonus');
  return barred ? [] : realEffects(family, space.effects ?? []);
}

/** What a card gives the family that takes it, at once. */
export function immediateEffects(family: FamilyView | null, taken: Card): Effect[] {
  const doubled = (goods: Goods): Goods =>
    Object.fromEntries(
      amounts(goods).map(([unit, count]) => [unit, RESOURCES.includes(unit) ? 2 * count : count]),
    );
  const doubling = hasRule(family, 'double_immediate');
  const effects = taken.immediate.map((effect) =>
    doubling && effect.type === 'gain' ? { ...effect, goods: doubled(effect.goods) } : effect,
  );
  return realEffects(family, effects);
}

/** The tally with every line at its full worth, and all that a tile cost on the tile's own line. */
export function itemised(family: FamilyView, tally: Tally): Tally {
  const effects = lastingEffects(family);
  const full = {
    territories: BOX.territory_points[cardsOf(family, 'territory').length] ?? 0,
    characters: BOX.character_points[cardsOf(family, 'character').length] ?? 0,
    ventures: effects.reduce((sum, each) => sum + (each.type === 'final_points' ? each.vp : 0), 0),
  };
  const sum = (lines: typeof full) => lines.territories + lines.characters + lines.ventures;
  return { ...tally, ...full, excommunication: tally.excommunication + sum(tally) - sum(full) };
}
