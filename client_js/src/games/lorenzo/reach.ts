// Reads what the server says about the spaces: the moves to each, or why there are none.
import type { Access, FamilyView, View } from '../../wire/lorenzo';
import { BOX, cardsOf, MOST_CARDS, space } from './box';
import { counted, goodsText, noun } from './words';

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

function barred(access: Access, family: FamilyView): Obstacle | null {
  const { zone, seats } = space(access.space);
  const fee = counted(access.fee ?? 0, 'coin');
  switch (access.bar) {
    case 'closed':
      return { tag: 'closed', text: `Open only with ${seats} or more players.` };
    case 'occupied':
      return { tag: '', text: 'Someone is already here.' };
    case 'no_market':
      return { tag: 'barred', text: 'Your excommunication bars you from the market.' };
    case 'empty':
      return { tag: '', text: 'The card on this floor is gone.' };
    case 'full':
      return {
        tag: `you have ${MOST_CARDS}`,
        text: `You already have ${MOST_CARDS} ${noun(zone)}.`,
      };
    case 'military': {
      const needed = BOX.military_for_territory[cardsOf(family, 'territory').length] ?? 0;
      const text = `You must hold ${counted(needed, 'mp')} for your next territory.`;
      return { tag: `needs ${needed} military`, text };
    }
    case 'fee':
      return {
        tag: 'can’t pay the fee',
        text: `The tower is occupied, and you lack the fee of ${fee}.`,
      };
    case 'cost': {
      const prices = (access.prices ?? []).map(goodsText).join(', or ');
      const holds = access.prices?.some(({ mp }) => mp) ? ' (and to hold the points shown)' : '';
      const text = `You can’t pay: it takes ${prices}${holds}${access.fee ? `, after the fee of ${fee}` : ''}.`;
      return { tag: 'can’t pay', text };
    }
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
  if (!access) return { tag: '', text: 'This extra action can’t be used here.' };
  if (access.bar) return barred(access, family);
  const needs = Object.keys(view.reach.actors).flatMap((each, at) =>
    !actor || each === actor ? (access.servants?.[at] ?? []) : [],
  );
  if (!needs.length) {
    const text =
      'One of your coloured members is here already, so only the neutral one may join it.';
    return { tag: 'neutral only', text };
  }
  const [needed, held] = [Math.min(...needs), family.goods.servant ?? 0];
  const more = needed <= held ? ', but the card costs servants too' : '';
  return {
    tag: needed > held ? `needs ${counted(needed, 'servant')}` : 'too few servants',
    text: `It takes ${counted(needed, 'servant')} to reach the value. You have ${held}${more}.`,
  };
}

/** What using a space costs besides its card, as the end of a sentence, or nothing. */
export function tollText(servants: number, fee = 0): string {
  const tolls = [
    servants && counted(servants, 'servant'),
    fee && `a fee of ${counted(fee, 'coin')}`,
  ];
  return servants || fee ? `, for ${tolls.filter(Boolean).join(' and ')}` : '';
}
