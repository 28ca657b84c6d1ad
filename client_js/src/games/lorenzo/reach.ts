// Reads what the server says about the spaces: the moves to each, or why there are none.
import { t } from '@lingui/core/macro';
import { formatList, sentences } from '../../i18n/formats';
import type { Access, FamilyView, View } from '../../wire/lorenzo';
import { BOX, cardsOf, type Kind, MOST_CARDS, space } from './box';
import { alternatives, counted, goodsText } from './terms';

/** One legal way to use a space. */
export interface Approach {
  move: string;
  actor: string;
  servants: number;
  value: number;
}

export interface Obstacle {
  /** A few words, to fit on the space. */
  tag: string;
  text: string;
}

export function accessTo(view: View, id: string): Access | undefined {
  return view.reach?.spaces.find((each) => each.space === id);
}

/** With no `only`, those of every actor. */
export function approaches(
  view: View,
  legal: string[],
  id: string,
  only: string | null,
): Approach[] {
  const { reach } = view;
  if (!reach) return [];
  return legal.flatMap((move) => {
    const [actor = '', target, servants = 0] = move.split(' ');
    const base = reach.actors[actor];
    if (target !== id || base === undefined || (only && actor !== only)) return [];
    const value = base + (accessTo(view, id)?.boost ?? 0) + +servants / reach.servant_rate;
    return [{ move, actor, servants: +servants, value }];
  });
}

function unpaidText({ prices = [], fee: coins }: Access): string {
  const [price, fee] = [alternatives(prices.map(goodsText)), counted(coins ?? 0, 'coin')];
  if (prices.some(({ mp }) => mp)) {
    return coins
      ? t`You can’t pay: it takes ${price} (and to hold the points shown), after the fee of ${fee}.`
      : t`You can’t pay: it takes ${price} (and to hold the points shown).`;
  }
  return coins
    ? t`You can’t pay: it takes ${price}, after the fee of ${fee}.`
    : t`You can’t pay: it takes ${price}.`;
}

function barred(access: Access, family: FamilyView): Obstacle | null {
  const { zone, seats = 0 } = space(access.space);
  switch (access.bar) {
    case 'closed':
      return {
        tag: t({ message: 'closed', context: 'lorenzo' }),
        text: t`Open only with ${seats} or more players.`,
      };
    case 'occupied':
      return { tag: '', text: t`Someone is already here.` };
    case 'no_market':
      return {
        tag: t({ message: 'barred', context: 'lorenzo' }),
        text: t`Your excommunication bars you from the market.`,
      };
    case 'empty':
      return { tag: '', text: t`The card on this floor is gone.` };
    case 'full':
      return {
        tag: t({ message: `you have ${{ count: MOST_CARDS }}`, context: 'lorenzo' }),
        text: t`You already have ${{ cards: counted(MOST_CARDS, zone as Kind) }}.`,
      };
    case 'military': {
      const count = BOX.military_for_territory[cardsOf(family, 'territory').length] ?? 0;
      const text = t`You must hold ${{ points: counted(count, 'mp') }} for your next territory.`;
      return { tag: t`needs ${count} military`, text };
    }
    case 'fee': {
      const fee = counted(access.fee ?? 0, 'coin');
      return {
        tag: t`can’t pay the fee`,
        text: t`The tower is occupied, and you lack the fee of ${fee}.`,
      };
    }
    case 'cost':
      return { tag: t`can’t pay`, text: unpaidText(access) };
    default:
      return null;
  }
}

/** Why a space that has no approach for `actor`, or for anyone, has none. */
export function obstacle(
  view: View,
  family: FamilyView,
  id: string,
  actor: string | null,
): Obstacle | null {
  if (!view.reach) return null;
  const access = accessTo(view, id);
  if (!access) return { tag: '', text: t`This extra action can’t be used here.` };
  if (access.bar) return barred(access, family);
  const needs = Object.keys(view.reach.actors).flatMap((each, at) =>
    !actor || each === actor ? (access.servants?.[at] ?? []) : [],
  );
  if (!needs.length) {
    const text = t`One of your coloured members is here already, so only the neutral one may join it.`;
    return { tag: t`neutral only`, text };
  }
  const [needed, held] = [Math.min(...needs), family.goods.servant ?? 0];
  const servants = counted(needed, 'servant');
  return {
    tag: needed > held ? t`needs ${servants}` : t`too few servants`,
    text: sentences(
      t`It takes ${servants} to reach the value.`,
      needed > held
        ? t({ message: `You have ${held}.`, context: 'lorenzo' })
        : t`You have ${held}, but the card costs servants too.`,
    ),
  };
}

/** What using a space costs besides its card. Empty if it is free. */
export function tollText(servants: number, fee = 0): string {
  return formatList([
    ...(servants ? [counted(servants, 'servant')] : []),
    ...(fee ? [t`a fee of ${{ coins: counted(fee, 'coin') }}`] : []),
  ]);
}
