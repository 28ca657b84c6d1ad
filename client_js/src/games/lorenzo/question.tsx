// What the game is waiting for, in plain words, and the answers that can be given by a button.

import { plural, select, t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { formatList, sentences } from '../../i18n/formats';
import { listed } from '../../pages/words';
import type { Goods, Task } from '../../wire/lorenzo';
import { amounts, BOX, card, excommunication, leader, type Member, ROUNDS } from './box';
import { LeaderSheet } from './faces';
import { gainsOf, lastingEffects } from './gains';
import { Pawn } from './glyphs';
import { Amount, Amounts, TradePicture } from './pictograms';
import { approaches, tollText } from './reach';
import { workersText } from './spot';
import type { Table } from './table';
import { counted, eitherText, memberColour, memberName, memberTitle, sourceName } from './terms';
import { nameOf } from './titles';
import { effectText, stopped, tradesText } from './words';

export interface Answer {
  move: string;
  label: string;
  /** Drawn in place of the label. */
  face?: ComponentChildren;
  detail?: ComponentChildren;
  primary?: boolean;
}

export interface Question {
  text: string;
  more?: string;
  answers: Answer[];
}

/** The goods that a move such as `pay 2 wood 1 coin` names. */
function goodsIn(move: string): Goods {
  return Object.fromEntries(
    [...move.matchAll(/(\d+) (\w+)/g)].map(([, count, unit]) => [unit, Number(count)]),
  );
}

function aboutTask(table: Table, task: Task): Question {
  const { effect } = task;
  const { view, legal, own, seat } = table;
  const source = sourceName(task.source);
  const each = (verb: string, answer: (word: string, move: string) => Omit<Answer, 'move'>) =>
    legal
      .filter((move) => move.startsWith(`${verb} `))
      .map((move) => ({ move, ...answer(move.split(' ')[1] ?? '', move) }));
  const offer = (verb: 'take' | 'pay', ...options: Goods[]) => {
    const goods = eitherText(options);
    const face = options.map((each, at) => [at > 0 && '/', <Amounts key={at} goods={each} />]);
    return {
      label: verb === 'take' ? t`Take ${goods}` : t`Pay ${goods}`,
      face: options.flatMap(amounts).length ? face : undefined,
    };
  };
  const skip = (label: string) => (legal.includes('skip') ? [{ move: 'skip', label }] : []);
  switch (effect.type) {
    case 'privileges':
      return {
        text: effect.taken.length
          ? t`Choose a different privilege.`
          : t`Choose a council privilege.`,
        more:
          effect.count > 1
            ? t`You have ${{ count: effect.count }} to choose, all different.`
            : t`From ${source}.`,
        answers: each('privilege', (name) =>
          offer('take', ...gainsOf(own, new Map<string, Goods>(BOX.privileges).get(name) ?? {})),
        ),
      };
    case 'gain':
    case 'gain_per':
      return {
        text: t`What will you take from ${source}?`,
        more: t`Your excommunication costs you one piece of it.`,
        answers: each('gain', (_, move) => offer('take', goodsIn(move))),
      };
    case 'buy':
      return {
        text: t`How will you pay for ${{ card: nameOf(card(effect.card)) }}?`,
        answers: each('pay', (_, move) => offer('pay', goodsIn(move))),
      };
    case 'exchange': {
      const answers = each('exchange', (number) => {
        const trades = effect.trades.slice(+number - 1, +number).map(({ pay, get }) => ({
          pay,
          get: get.type === 'gain' ? { ...get, goods: gainsOf(own, get.goods)[0] ?? {} } : get,
        }));
        const label = t`Exchange ${{ trades: tradesText(trades) }}.`;
        return { label, face: trades.map((trade) => <TradePicture key={number} trade={trade} />) };
      });
      const more = t`You get the goods once all your exchanges are chosen.`;
      return {
        text: t`${source} offers an exchange.`,
        more,
        answers: [...answers, ...skip(t`No exchange`)],
      };
    }
    case 'extra_card': {
      const kind = effect.kind ?? 'any';
      return {
        text: select(kind, {
          territory: `${source} lets you take a territory.`,
          character: `${source} lets you take a character.`,
          building: `${source} lets you take a building.`,
          venture: `${source} lets you take a venture.`,
          other: `${source} lets you take another card.`,
        }),
        more: t`Choose a lit floor. The action is worth ${{ value: view.reach?.actors.extra ?? 0 }}.`,
        answers: skip(t`No extra card`),
      };
    }
    case 'extra_work': {
      const answers = approaches(view, legal, effect.area, null).map(
        ({ move, servants, value }) => {
          const working = own ? workersText(own, effect.area, value) : '';
          return {
            move,
            label: sentences(
              servants
                ? t`Value ${value}, for ${{ toll: tollText(servants) }}.`
                : stopped(t`Value ${value}`),
              working,
            ),
            face: (
              <>
                {t`Value ${value}`} {servants > 0 && <Amount count={`−${servants}`} of="servant" />}
                <span class="lz-workers">{working}</span>
              </>
            ),
          };
        },
      );
      const harvest = effect.area === 'harvest';
      return {
        text: harvest ? t`${source} gives you a harvest.` : t`${source} gives you a production.`,
        answers: [...answers, ...skip(harvest ? t`No harvest` : t`No production`)],
      };
    }
    case 'favour':
      return {
        text: t`Which member shall count ${{ value: effect.value }}?`,
        answers: each('favour', (member) => ({
          label: memberTitle(member),
          face: (
            <>
              <Pawn seat={seat ?? 0} member={member as Member} mark={own?.members[member]} />{' '}
              {memberColour(member)}
            </>
          ),
        })),
      };
    case 'copy':
      return {
        text: t`Which leader will you copy?`,
        more: t`The choice holds for the rest of the game.`,
        answers: each('copy', (id) => ({
          label: nameOf(leader(id)),
          detail: <LeaderSheet leader={leader(id)} />,
        })),
      };
  }
}

function aboutReport({ view, own }: Table): Question {
  const faith = own?.goods.fp ?? 0;
  const tile = excommunication(view.threats[view.round / 2 - 1] ?? '');
  const bonus = lastingEffects(own).reduce(
    (sum, each) => sum + (each.type === 'support_bonus' ? each.vp : 0),
    0,
  );
  const points = BOX.faith_points[faith] ?? 0;
  const [held, penalty] = [counted(faith, 'fp'), effectText(tile.effect)];
  const support = t`Support turns your ${held} into ${{ points: counted(points + bonus, 'vp') }}.`;
  const refusal =
    view.round === ROUNDS
      ? t`Refuse, and they still turn into ${{ points: counted(points, 'vp') }}, but: ${penalty}`
      : t`Refuse, and you keep them, but: ${penalty}`;
  return {
    text: t`Will you support the Church?`,
    more: sentences(support, refusal),
    answers: [
      { move: 'support', label: t({ message: 'Support', context: 'lorenzo' }), primary: true },
      { move: 'refuse', label: t({ message: 'Refuse', context: 'lorenzo' }) },
    ],
  };
}

function aboutTurn({ view, legal, actor }: Table): Question {
  const ready = legal
    .filter((move) => /^(play|activate) /.test(move))
    .map((move) => nameOf(leader(move.split(' ')[1] ?? '')));
  const [leaders, count] = [formatList(ready), ready.length];
  const more = count
    ? plural(count, { one: `${leaders} is ready to act.`, other: `${leaders} are ready to act.` })
    : undefined;
  if (view.acted) {
    return {
      text: t`Your action is done.`,
      more,
      answers: [
        { move: 'end', label: t({ message: 'End turn', context: 'lorenzo' }), primary: true },
      ],
    };
  }
  if (legal.includes('pass')) {
    return {
      text: t`None of your members can be placed.`,
      more,
      answers: [{ move: 'pass', label: t({ message: 'Pass', context: 'lorenzo' }), primary: true }],
    };
  }
  return {
    text: actor
      ? t`Send ${{ member: memberName(actor) }} to a lit space.`
      : t`Pick a family member.`,
    more,
    answers: [],
  };
}

/** Only one player at a time has a task. */
const DOINGS: Record<Task['effect']['type'], (name: string) => string> = {
  privileges: (name) => t`${name} is choosing a privilege.`,
  gain: (name) => t`${name} is choosing wood or stone.`,
  gain_per: (name) => t`${name} is choosing wood or stone.`,
  buy: (name) => t`${name} is choosing how to pay.`,
  exchange: (name) => t`${name} is choosing exchanges.`,
  extra_card: (name) => t`${name} is choosing an extra card.`,
  extra_work: (name) => t`${name} is weighing an extra action.`,
  favour: (name) => t`${name} is choosing a member to favour.`,
  copy: (name) => t`${name} is choosing a leader to copy.`,
};

function waiting({ view, names, toMove, result, live }: Table): string {
  if (view.phase === 'over' || (result && live)) return t`The game is over.`;
  if (!toMove.length) return t`The game is paused.`;
  const [name, count] = [listed(toMove.map((seat) => names[seat] ?? '')), toMove.length];
  const task = view.agenda?.[0];
  switch (view.phase) {
    case 'tiles':
      return t`${name} is choosing a bonus tile.`;
    case 'draft':
      return plural(count, {
        one: `${name} is choosing a leader.`,
        other: `${name} are choosing a leader.`,
      });
    case 'vatican':
      return plural(count, {
        one: `${name} is answering the Church.`,
        other: `${name} are answering the Church.`,
      });
    case 'actions':
      if (task) return DOINGS[task.effect.type](name);
      return view.acted
        ? t`${name} is finishing the turn.`
        : t`${name} is placing a family member.`;
  }
}

export function question(table: Table): Question {
  const { view, legal } = table;
  const task = view.agenda?.[0];
  if (!legal.length) return { text: waiting(table), answers: [] };
  if (view.phase === 'tiles') return { text: t`Choose your bonus tile.`, answers: [] };
  if (view.phase === 'draft') return { text: t`Choose a leader to keep.`, answers: [] };
  if (view.phase === 'vatican') return aboutReport(table);
  return task ? aboutTask(table, task) : aboutTurn(table);
}
