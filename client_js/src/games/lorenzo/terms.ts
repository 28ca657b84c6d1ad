// The game's nouns: its goods, members and places, and lists of them.
import { plural, select, t } from '@lingui/core/macro';
import { formatList } from '../../i18n/formats';
import type { Goods, Space } from '../../wire/lorenzo';
import { amounts, card, isKind, type Kind, leader, type Source, space, type Unit } from './box';
import { nameOf } from './titles';

export type Counted = Unit | Kind | 'privilege';

const HEADINGS: Record<Unit | Space['zone'], () => string> = {
  wood: () => t({ message: 'Wood', context: 'lorenzo' }),
  stone: () => t({ message: 'Stone', context: 'lorenzo' }),
  coin: () => t({ message: 'Coins', context: 'lorenzo' }),
  servant: () => t({ message: 'Servants', context: 'lorenzo' }),
  mp: () => t({ message: 'Military points', context: 'lorenzo' }),
  fp: () => t({ message: 'Faith points', context: 'lorenzo' }),
  vp: () => t({ message: 'Victory points', context: 'lorenzo' }),
  territory: () => t({ message: 'Territories', context: 'lorenzo' }),
  character: () => t({ message: 'Characters', context: 'lorenzo' }),
  building: () => t({ message: 'Buildings', context: 'lorenzo' }),
  venture: () => t({ message: 'Ventures', context: 'lorenzo' }),
  harvest: () => t({ message: 'Harvest', context: 'lorenzo' }),
  production: () => t({ message: 'Production', context: 'lorenzo' }),
  market: () => t({ message: 'Market', context: 'lorenzo' }),
  council: () => t({ message: 'Council Palace', context: 'lorenzo' }),
};

const COUNTS: Record<Counted, (count: number) => string> = {
  wood: (count) => plural(count, { one: '# wood', other: '# wood' }),
  stone: (count) => plural(count, { one: '# stone', other: '# stone' }),
  coin: (count) => plural(count, { one: '# coin', other: '# coins' }),
  servant: (count) => plural(count, { one: '# servant', other: '# servants' }),
  mp: (count) => plural(count, { one: '# military point', other: '# military points' }),
  fp: (count) => plural(count, { one: '# faith point', other: '# faith points' }),
  vp: (count) => plural(count, { one: '# victory point', other: '# victory points' }),
  privilege: (count) =>
    plural(count, { one: '# council privilege', other: '# different council privileges' }),
  territory: (count) => plural(count, { one: '# territory', other: '# territories' }),
  character: (count) => plural(count, { one: '# character', other: '# characters' }),
  building: (count) => plural(count, { one: '# building', other: '# buildings' }),
  venture: (count) => plural(count, { one: '# venture', other: '# ventures' }),
};

export function heading(thing: keyof typeof HEADINGS): string {
  return HEADINGS[thing]();
}

export function counted(count: number, thing: Counted): string {
  return COUNTS[thing](count);
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function numeral(period: number): string {
  return (
    [
      t({ message: 'I', context: 'lorenzo' }),
      t({ message: 'II', context: 'lorenzo' }),
      t({ message: 'III', context: 'lorenzo' }),
    ][period - 1] ?? ''
  );
}

export function periodName(number: number): string {
  return t`Period ${{ period: numeral(number) }}`;
}

/** "A, B, C". The list that `Intl` makes of units has no commas in Japanese. */
export function series(items: string[]): string {
  const [start = '', ...rest] = items;
  return rest.reduce(
    (first, second) => t({ message: `${first}, ${second}`, context: 'lorenzo' }),
    start,
  );
}

/** "A, or B", where either may be a list itself. */
export function alternatives(items: string[]): string {
  const [start = '', ...rest] = items;
  return rest.reduce((first, second) => t`${first}, or ${second}`, start);
}

export function goodsText(goods: Goods): string {
  return (
    formatList(amounts(goods).map(([unit, count]) => counted(count, unit))) ||
    t({ message: 'nothing', context: 'lorenzo' })
  );
}

export function eitherText(options: Goods[]): string {
  return formatList(options.map(goodsText), 'disjunction');
}

/** As the object of a sentence. */
export function memberName(member: string): string {
  return select(member, {
    white: 'the white member',
    black: 'the black member',
    orange: 'the orange member',
    other: 'the neutral member',
  });
}

export function memberTitle(member: string): string {
  return select(member, {
    white: 'White member',
    black: 'Black member',
    orange: 'Orange member',
    other: 'Neutral member',
  });
}

export function memberColour(member: string): string {
  return select(member, { white: 'White', black: 'Black', orange: 'Orange', other: 'Neutral' });
}

/** "white 3, black 5", of dice or of members. */
export function valuesText(values: [member: string, value: number][]): string {
  return series(
    values.map(([member, value]) =>
      select(member, {
        white: `white ${value}`,
        black: `black ${value}`,
        orange: `orange ${value}`,
        other: `neutral ${value}`,
      }),
    ),
  );
}

export function towerName(kind: Kind): string {
  return select(kind, {
    territory: 'the territory tower',
    character: 'the character tower',
    building: 'the building tower',
    other: 'the venture tower',
  });
}

export function spaceTitle({ id, zone, shared }: Space): string {
  const [, number = ''] = id.split('-');
  switch (zone) {
    case 'market':
      return t`Market stall ${number}`;
    case 'council':
      return heading(zone);
    case 'harvest':
      return shared ? t`Large harvest space` : t`Small harvest space`;
    case 'production':
      return shared ? t`Large production space` : t`Small production space`;
    default:
      return t`Floor ${number} of ${{ tower: towerName(zone) }}`;
  }
}

/** A language whose articles merge with "from" can name these bare, as it does a card. */
export function sourceName(source: Source): string {
  if (typeof source === 'number') return nameOf(card(source));
  if (source === 'privilege') return t({ message: 'a privilege', context: 'lorenzo source' });
  if (source === 'church') return t({ message: 'the Church', context: 'lorenzo source' });
  if (source.startsWith('L')) return nameOf(leader(source));
  if (source.startsWith('B')) return t({ message: 'the bonus tile', context: 'lorenzo source' });
  const { zone } = space(source);
  if (isKind(zone)) return t({ message: 'the floor', context: 'lorenzo source' });
  if (zone === 'market') return t({ message: 'the market', context: 'lorenzo source' });
  if (zone === 'council') return t({ message: 'the council', context: 'lorenzo source' });
  return zone === 'harvest'
    ? t({ message: 'the harvest', context: 'lorenzo source' })
    : t({ message: 'the production', context: 'lorenzo source' });
}
