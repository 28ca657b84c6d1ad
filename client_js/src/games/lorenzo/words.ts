// The text of every card, leader, tile and space, made from its data.
import { capital, listed } from '../../pages/words';
import type { Card, Cost, Goods, Leader, Rule, Space } from '../../wire/lorenzo';
import {
  amounts,
  type Countable,
  card,
  type Effect,
  isKind,
  leader,
  type Source,
  space,
} from './box';

const NOUNS: Record<Countable | 'privilege', [one: string, many: string]> = {
  wood: ['wood', 'wood'],
  stone: ['stone', 'stone'],
  coin: ['coin', 'coins'],
  servant: ['servant', 'servants'],
  mp: ['military point', 'military points'],
  fp: ['faith point', 'faith points'],
  vp: ['victory point', 'victory points'],
  privilege: ['council privilege', 'different council privileges'],
  territory: ['territory', 'territories'],
  character: ['character', 'characters'],
  building: ['building', 'buildings'],
  venture: ['venture', 'ventures'],
  resources: ['resource', 'resources'],
  building_materials: [
    'wood or stone in the printed cost of a building',
    'wood and stone in the printed costs of buildings',
  ],
};

const RULES: Record<Rule['name'], string> = {
  no_floor_bonus: 'You get no bonus from the third and fourth floors of the towers.',
  enter_occupied: 'You may enter a taken market, harvest or production space.',
  no_tower_fee: 'You pay no fee to enter an occupied tower.',
  no_territory_requirement: 'You need no military points to take a territory.',
  double_immediate: 'The wood, stone, coins and servants that a card gives at once are doubled.',
  no_market: 'You may not use the market.',
  skip_first_turn:
    'You miss your first turn of each round, and take it after everyone else’s last.',
};

export const PERIODS = ['', 'I', 'II', 'III'];

export function noun(thing: string, count = 2): string {
  return NOUNS[thing as Countable][count === 1 ? 0 : 1];
}

export function counted(count: number, thing: string): string {
  return `${count} ${noun(thing, count)}`;
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function goodsText(goods: Goods): string {
  return listed(amounts(goods).map(([unit, count]) => counted(count, unit))) || 'nothing';
}

function every(count: number, thing: Countable): string {
  return count === 1 ? `each ${noun(thing, 1)}` : `every ${counted(count, thing)}`;
}

function boostText(target: string, amount: number): string {
  const change = `${Math.abs(amount)} ${amount < 0 ? 'less' : 'more'}`;
  if (target === 'coloured') return `Each of your coloured members is worth ${change}.`;
  if (target === 'neutral') return `Your neutral member is worth ${change}.`;
  if (isKind(target)) return `Your actions to take a ${target} are worth ${change}.`;
  return `Your ${target}s are worth ${change}.`;
}

export function effectText(effect: Effect): string {
  switch (effect.type) {
    case 'gain':
      return `Gain ${goodsText(effect.goods)}.`;
    case 'gain_per':
      return `Gain ${goodsText(effect.goods)} for ${every(effect.every, effect.of)} you have.`;
    case 'privileges':
      return `Choose ${counted(effect.count, 'privilege')}.`;
    case 'exchange': {
      const trades = effect.trades.map(({ pay, get }) => {
        const output = get.type === 'gain' ? goodsText(get.goods) : counted(get.count, 'privilege');
        return `${goodsText(pay)} for ${output}`;
      });
      return `You may exchange ${trades.join(', or ')}.`;
    }
    case 'buy':
      return `Pay for ${card(effect.card).name}.`;
    case 'extra_card': {
      const what = effect.kind ? `a ${effect.kind}` : 'any card';
      const off = amounts(effect.discount).length ? `, for ${goodsText(effect.discount)} less` : '';
      return `You may take ${what} at value ${effect.value} without a family member${off}.`;
    }
    case 'extra_work': {
      const unaided = effect.characters_help ? '' : ' Servants can raise it; characters can’t.';
      return `You may have a ${effect.area} of value ${effect.value} without a family member.${unaided}`;
    }
    case 'favour':
      return `One unplaced coloured member counts ${effect.value} in place of its die this round.`;
    case 'copy':
      return 'Becomes, for good, a copy of a leader that an opponent has played.';
    case 'boost':
      return boostText(effect.target, effect.amount);
    case 'fix_dice':
      return `Your coloured members count ${effect.value}, whatever the dice show.`;
    case 'discount':
      return `Each ${effect.kind ?? 'card'} costs you ${effect.options.map(goodsText).join(' or ')} less.`;
    case 'gain_less':
      return `Each source gives you ${effect.options.map(goodsText).join(' or ')} less.`;
    case 'servant_rate':
      return `It takes ${effect.servants} servants to raise a value by 1.`;
    case 'support_bonus':
      return `Gain ${counted(effect.vp, 'vp')} more whenever you support the Church.`;
    case 'rule':
      return RULES[effect.name];
    case 'final_points':
      return `Score ${counted(effect.vp, 'vp')}.`;
    case 'no_final_points':
      return `Your ${noun(effect.kind)} score nothing at the end.`;
    case 'final_loss':
      return `At the end, lose 1 victory point for ${every(effect.every, effect.of)} you have.`;
  }
}

function costText({ pay, hold }: Cost): string {
  return capital(goodsText(pay)) + (hold ? `, if you hold ${goodsText(hold)}` : '');
}

/** A heading such as "At once", and what happens then. */
export type Section = [when: string, effects: Effect[]];

function filled(sections: [string, Effect[] | undefined][]): Section[] {
  return sections.filter((section): section is Section => Boolean(section[1]?.length));
}

export function cardSections(shown: Card): Section[] {
  const area = shown.kind === 'territory' ? 'Harvest' : 'Production';
  return filled([
    ['At once', shown.immediate],
    [`${area} of ${shown.die} or more`, shown.work],
    [shown.kind === 'venture' ? 'At the end' : 'Always', shown.lasting],
  ]);
}

export function leaderSections(shown: Leader): Section[] {
  return filled([
    ['When played', shown.immediate],
    ['Once a round', shown.each_round],
    ['Always', shown.lasting],
  ]);
}

export function costsText(shown: Card): string {
  return `${shown.costs.map(costText).join('; or ')}.`;
}

export function needsText(shown: Leader): string {
  const spell = (needs: Leader['needs'][number]) =>
    listed(Object.entries(needs).map(([thing, count]) => counted(count, thing)));
  return shown.needs.map(spell).join(' or ');
}

export function sectionsText(sections: Section[]): string {
  return sections.map(([when, all]) => `${when}: ${all.map(effectText).join(' ')}`).join(' ');
}

export function cardText(shown: Card): string {
  return `${shown.name}. Cost: ${costsText(shown)} ${sectionsText(cardSections(shown))}`;
}

/** Reads well after "on" or "to". */
export function placeName({ id, zone }: Space): string {
  const [, part] = id.split('-');
  if (isKind(zone)) return `floor ${part} of the ${zone} tower`;
  if (zone === 'market') return `market stall ${part}`;
  return zone === 'council' ? 'the Council Palace' : `the ${part} ${zone} space`;
}

export function spaceTitle(shown: Space): string {
  return capital(placeName(shown).replace(/^the /, ''));
}

export function sourceName(source: Source): string {
  if (typeof source === 'number') return card(source).name;
  if (source === 'privilege') return 'a privilege';
  if (source === 'church') return 'the Church';
  if (source.startsWith('L')) return leader(source).name;
  if (source.startsWith('B')) return 'the bonus tile';
  const { zone } = space(source);
  return isKind(zone) ? 'the floor' : `the ${zone}`;
}
