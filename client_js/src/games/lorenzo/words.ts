// The text of every card, leader and tile, made from its data.
import { select, t } from '@lingui/core/macro';
import { formatList, sentences } from '../../i18n/formats';
import type {
  Boost,
  Card,
  Cost,
  ExtraCard,
  FinalLoss,
  GainPer,
  Leader,
  Rule,
  Trade,
} from '../../wire/lorenzo';
import { amounts, card, type Effect, isFree, isKind } from './box';
import { alternatives, type Counted, counted, eitherText, goodsText } from './terms';
import { nameOf } from './titles';

const RULES: Record<Rule['name'], () => string> = {
  no_floor_bonus: () => t`You get no bonus from the third and fourth floors of the towers.`,
  enter_occupied: () => t`You may enter a taken market, harvest or production space.`,
  no_tower_fee: () => t`You pay no fee to enter an occupied tower.`,
  no_territory_requirement: () => t`You need no military points to take a territory.`,
  double_immediate: () =>
    t`The wood, stone, coins and servants that a card gives at once are doubled.`,
  no_market: () => t`You may not use the market.`,
  skip_first_turn: () =>
    t`You miss your first turn of each round, and take it after everyone else’s last.`,
};

function boostText({ target, amount }: Boost): string {
  const by = Math.abs(amount);
  return amount < 0
    ? select(target, {
        coloured: `Each of your coloured members is worth ${by} less.`,
        neutral: `Your neutral member is worth ${by} less.`,
        harvest: `Your harvests are worth ${by} less.`,
        production: `Your productions are worth ${by} less.`,
        territory: `Your actions to take a territory are worth ${by} less.`,
        character: `Your actions to take a character are worth ${by} less.`,
        building: `Your actions to take a building are worth ${by} less.`,
        other: `Your actions to take a venture are worth ${by} less.`,
      })
    : select(target, {
        coloured: `Each of your coloured members is worth ${by} more.`,
        neutral: `Your neutral member is worth ${by} more.`,
        harvest: `Your harvests are worth ${by} more.`,
        production: `Your productions are worth ${by} more.`,
        territory: `Your actions to take a territory are worth ${by} more.`,
        character: `Your actions to take a character are worth ${by} more.`,
        building: `Your actions to take a building are worth ${by} more.`,
        other: `Your actions to take a venture are worth ${by} more.`,
      });
}

function gainPerText({ every, of: kind, ...effect }: GainPer): string {
  const goods = goodsText(effect.goods);
  if (!isKind(kind)) {
    return t`Gain ${goods} for every ${{ amount: counted(every, kind as Counted) }} you have.`;
  }
  return select(kind, {
    territory: `Gain ${goods} for each territory you have.`,
    character: `Gain ${goods} for each character you have.`,
    building: `Gain ${goods} for each building you have.`,
    other: `Gain ${goods} for each venture you have.`,
  });
}

function finalLossText({ every, of }: FinalLoss): string {
  if (of === 'resources') return t`At the end, lose 1 victory point for each resource you have.`;
  if (of === 'building_materials') {
    return t`At the end, lose 1 victory point for each wood or stone in the printed cost of a building you have.`;
  }
  return of === 'mp' && every === 1
    ? t`At the end, lose 1 victory point for each military point you have.`
    : t`At the end, lose 1 victory point for every ${{ amount: counted(every, of) }} you have.`;
}

function extraCardText({ value, discount, ...effect }: ExtraCard): string {
  const kind = effect.kind ?? 'any';
  return sentences(
    select(kind, {
      territory: `You may take a territory at value ${value} without a family member.`,
      character: `You may take a character at value ${value} without a family member.`,
      building: `You may take a building at value ${value} without a family member.`,
      venture: `You may take a venture at value ${value} without a family member.`,
      other: `You may take any card at value ${value} without a family member.`,
    }),
    amounts(discount).length > 0 && t`That card costs ${{ goods: goodsText(discount) }} less.`,
  );
}

/** "1 wood for 3 coins, or 2 wood for 5 coins". */
export function tradesText(trades: Trade[]): string {
  return alternatives(
    trades.map(({ pay, get }) => {
      const given = goodsText(pay);
      const gained = get.type === 'gain' ? goodsText(get.goods) : counted(get.count, 'privilege');
      return t`${given} for ${gained}`;
    }),
  );
}

export function effectText(effect: Effect): string {
  switch (effect.type) {
    case 'gain':
      return t`Gain ${{ goods: goodsText(effect.goods) }}.`;
    case 'gain_per':
      return gainPerText(effect);
    case 'privileges':
      return t`Choose ${{ privileges: counted(effect.count, 'privilege') }}.`;
    case 'exchange':
      return t`You may exchange ${{ trades: tradesText(effect.trades) }}.`;
    case 'buy':
      return t`Pay for ${{ card: nameOf(card(effect.card)) }}.`;
    case 'extra_card':
      return extraCardText(effect);
    case 'extra_work': {
      const { value } = effect;
      return sentences(
        effect.area === 'harvest'
          ? t`You may have a harvest of value ${value} without a family member.`
          : t`You may have a production of value ${value} without a family member.`,
        !effect.characters_help && t`Servants can raise it; characters can’t.`,
      );
    }
    case 'favour':
      return t`One unplaced coloured member counts ${{ value: effect.value }} in place of its die this round.`;
    case 'copy':
      return t`Becomes, for good, a copy of a leader that an opponent has played.`;
    case 'boost':
      return boostText(effect);
    case 'fix_dice':
      return t`Your coloured members count ${{ value: effect.value }}, whatever the dice show.`;
    case 'discount': {
      const [kind, goods] = [effect.kind ?? 'any', eitherText(effect.options)];
      return select(kind, {
        character: `Each character costs you ${goods} less.`,
        building: `Each building costs you ${goods} less.`,
        other: `Each card costs you ${goods} less.`,
      });
    }
    case 'gain_less':
      return t`Each source gives you ${{ goods: eitherText(effect.options) }} less.`;
    case 'servant_rate':
      return t`It takes ${{ servants: counted(effect.servants, 'servant') }} to raise a value by 1.`;
    case 'support_bonus':
      return t`Gain ${{ points: counted(effect.vp, 'vp') }} more whenever you support the Church.`;
    case 'rule':
      return RULES[effect.name]();
    case 'final_points':
      return t`Score ${{ points: counted(effect.vp, 'vp') }}.`;
    case 'no_final_points': {
      const { kind } = effect;
      return select(kind, {
        territory: 'Your territories score nothing at the end.',
        character: 'Your characters score nothing at the end.',
        other: 'Your ventures score nothing at the end.',
      });
    }
    case 'final_loss':
      return finalLossText(effect);
  }
}

export function effectsText(effects: Effect[]): string {
  return sentences(...effects.map(effectText));
}

/** A heading such as "At once", and what happens then. */
export type Section = [when: string, effects: Effect[]];

function filled(sections: [string, Effect[] | undefined][]): Section[] {
  return sections.filter((section): section is Section => Boolean(section[1]?.length));
}

export function cardSections({ kind, die = 0, immediate, work, lasting }: Card): Section[] {
  return filled([
    [t({ message: 'At once', context: 'lorenzo' }), immediate],
    [kind === 'territory' ? t`Harvest of ${die} or more` : t`Production of ${die} or more`, work],
    [
      kind === 'venture'
        ? t({ message: 'At the end', context: 'lorenzo' })
        : t({ message: 'Always', context: 'lorenzo' }),
      lasting,
    ],
  ]);
}

export function leaderSections(shown: Leader): Section[] {
  return filled([
    [t`When played`, shown.immediate],
    [t`Once a round`, shown.each_round],
    [t({ message: 'Always', context: 'lorenzo' }), shown.lasting],
  ]);
}

function costText({ pay, hold }: Cost): string {
  const goods = goodsText(pay);
  return hold ? t`${goods}, if you hold ${{ held: goodsText(hold) }}` : goods;
}

export function costsText(shown: Card): string {
  if (isFree(shown)) return t({ message: 'Nothing.', context: 'lorenzo' });
  const [first = '', second] = shown.costs.map(costText);
  return second ? t`${first}; or ${second}.` : stopped(first);
}

export function needsText(shown: Leader): string {
  const spell = (needs: Leader['needs'][number]) =>
    formatList(Object.entries(needs).map(([thing, count]) => counted(count, thing as Counted)));
  return formatList(shown.needs.map(spell), 'disjunction');
}

/** A name or a label, closed with a full stop so that it can stand among sentences. */
export function stopped(label: string): string {
  return t({ message: `${label}.`, context: 'lorenzo' });
}

export function captioned(label: string, text: string): string {
  return t({ message: `${label}: ${text}`, context: 'lorenzo' });
}

export function sectionsText(sections: Section[]): string {
  return sentences(...sections.map(([when, effects]) => captioned(when, effectsText(effects))));
}

export function cardText(shown: Card): string {
  return sentences(
    stopped(nameOf(shown)),
    captioned(t({ message: 'Cost', context: 'lorenzo' }), costsText(shown)),
    sectionsText(cardSections(shown)),
  );
}
