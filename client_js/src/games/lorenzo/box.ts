// What is printed on the components, from the server's own data, and the names of their types.
import { t } from '@lingui/core/macro';
import type {
  BonusTile,
  Card,
  Catalogue,
  Excommunication,
  FamilyView,
  GainPer,
  Goods,
  Leader,
  Placed,
  Space,
  Task,
} from '../../wire/lorenzo';
import data from './catalogue.json';

export const BOX = data as unknown as Catalogue;

export type Unit = keyof Goods;
export type Kind = Card['kind'];
export type Member = Placed['member'];
export type Source = Task['source'];
export type Countable = GainPer['of'];
export type Effect = Task['effect'] | Excommunication['effect'];

export const UNITS: Unit[] = ['wood', 'stone', 'coin', 'servant', 'mp', 'fp', 'vp'];
export const KINDS: Kind[] = ['territory', 'character', 'building', 'venture'];
export const MEMBERS: Member[] = ['white', 'black', 'orange', 'neutral'];
export const ROUNDS = 6;
export const MOST_CARDS = 6;

function side(colour: string, name: () => string, letter: () => string) {
  return {
    colour,
    get name() {
      return name();
    },
    /** For pawns and tokens. In Spanish and Arabic, the colours' names don't all start differently. */
    get letter() {
      return letter();
    },
  };
}

export const SIDES = [
  side(
    '#b52f2c',
    () => t({ message: 'Red', context: 'lorenzo' }),
    () => t({ message: 'R', context: 'lorenzo letter of Red' }),
  ),
  side(
    '#1f5fb0',
    () => t({ message: 'Blue', context: 'lorenzo' }),
    () => t({ message: 'B', context: 'lorenzo letter of Blue' }),
  ),
  side(
    '#21753f',
    () => t({ message: 'Green', context: 'lorenzo' }),
    () => t({ message: 'G', context: 'lorenzo letter of Green' }),
  ),
  side(
    '#946a00',
    () => t({ message: 'Yellow', context: 'lorenzo' }),
    () => t({ message: 'Y', context: 'lorenzo letter of Yellow' }),
  ),
];

function lookUp<Item extends { id: Source }>(items: Item[]): (id: Source) => Item {
  const byId = new Map(items.map((item) => [item.id, item]));
  // Moves spell ids in lower case.
  return (id) => (byId.get(id) ?? byId.get(String(id).toUpperCase())) as Item;
}

export const card = lookUp<Card>(BOX.cards);
export const leader = lookUp<Leader>(BOX.leaders);
export const excommunication = lookUp<Excommunication>(BOX.excommunications);
export const bonusTile = lookUp<BonusTile>(BOX.tiles);
export const space = lookUp<Space>(BOX.spaces);

export function amounts(goods: Goods): [Unit, number][] {
  return UNITS.flatMap((unit) => (goods[unit] ? [[unit, goods[unit]] as [Unit, number]] : []));
}

export function isFree({ costs }: Card): boolean {
  return costs.every(({ pay }) => !amounts(pay).length);
}

export function cardsOf(family: FamilyView, kind: Kind): Card[] {
  return family.cards.map(card).filter((each) => each.kind === kind);
}

export function isKind(thing: string): thing is Kind {
  return KINDS.includes(thing as Kind);
}

/** How many of a unit, or of a kind of card, a family holds. */
export function holding(family: FamilyView, thing: string): number {
  return isKind(thing) ? cardsOf(family, thing).length : (family.goods[thing as Unit] ?? 0);
}

/** The card on a floor, or null for an empty floor or any other space. */
export function cardOn(floors: number[], id: string): Card | null {
  const number = floors[BOX.spaces.indexOf(space(id))];
  return number ? card(number) : null;
}
