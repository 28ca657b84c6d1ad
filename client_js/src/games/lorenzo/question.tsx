// What the game is waiting for, in plain words, and the answers that can be given by a button.

import type { ComponentChildren } from 'preact';
import { capital, listed } from '../../pages/words';
import type { Goods, Task } from '../../wire/lorenzo';
import { BOX, card, excommunication, leader, type Member, ROUNDS } from './box';
import { LeaderSheet } from './faces';
import { gainsOf, lastingEffects } from './gains';
import { Pawn } from './glyphs';
import { Amount, Amounts, TradePicture } from './pictograms';
import { approaches, tollText } from './reach';
import { workersText } from './spot';
import type { Table } from './table';
import { counted, effectText, goodsText, sourceName } from './words';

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

function aboutTask(table: Table, { source, effect }: Task): Question {
  const { view, legal, own, seat } = table;
  const from = capital(sourceName(source));
  const each = (verb: string, answer: (word: string, move: string) => Omit<Answer, 'move'>) =>
    legal
      .filter((move) => move.startsWith(`${verb} `))
      .map((move) => ({ move, ...answer(move.split(' ')[1] ?? '', move) }));
  const offer = (verb: string, ...options: Goods[]) => {
    const words = options.map(goodsText).join(' or ');
    const face = options.map((goods, at) => [at > 0 && '/', <Amounts key={at} goods={goods} />]);
    return { label: `${verb} ${words}`, face: words === 'nothing' ? undefined : face };
  };
  const skip = (label: string) => (legal.includes('skip') ? [{ move: 'skip', label }] : []);
  switch (effect.type) {
    case 'privileges':
      return {
        text: `Choose ${effect.taken.length ? 'a different' : 'a council'} privilege.`,
        more:
          effect.count > 1
            ? `You have ${effect.count} to choose, all different.`
            : `From ${sourceName(source)}.`,
        answers: each('privilege', (name) =>
          offer('Take', ...gainsOf(own, new Map<string, Goods>(BOX.privileges).get(name) ?? {})),
        ),
      };
    case 'gain':
    case 'gain_per':
      return {
        text: `What will you take from ${sourceName(source)}?`,
        more: 'Your excommunication costs you one piece of it.',
        answers: each('gain', (_, move) => offer('Take', goodsIn(move))),
      };
    case 'buy':
      return {
        text: `How will you pay for ${card(effect.card).name}?`,
        answers: each('pay', (_, move) => offer('Pay', goodsIn(move))),
      };
    case 'exchange': {
      const answers = each('exchange', (number) => {
        const trades = effect.trades.slice(+number - 1, +number).map(({ pay, get }) => ({
          pay,
          get: get.type === 'gain' ? { ...get, goods: gainsOf(own, get.goods)[0] ?? {} } : get,
        }));
        const label = capital(effectText({ ...effect, trades }).replace('You may ', ''));
        return { label, face: trades.map((trade) => <TradePicture key={number} trade={trade} />) };
      });
      const more = 'You get the goods once all your exchanges are chosen.';
      return {
        text: `${from} offers an exchange.`,
        more,
        answers: [...answers, ...skip('No exchange')],
      };
    }
    case 'extra_card':
      return {
        text: `${from} lets you take ${effect.kind ? `a ${effect.kind}` : 'another card'}.`,
        more: `Choose a lit floor. The action is worth ${view.reach?.actors.extra}.`,
        answers: skip('No extra card'),
      };
    case 'extra_work': {
      const answers = approaches(view, legal, effect.area, null).map(
        ({ move, servants, value }) => {
          const working = own ? workersText(own, effect.area, value) : '';
          return {
            move,
            label: `Value ${value}${tollText(servants)}. ${working}`,
            face: (
              <>
                Value {value} {servants > 0 && <Amount count={`−${servants}`} of="servant" />}
                <span class="lz-workers">{working}</span>
              </>
            ),
          };
        },
      );
      return {
        text: `${from} gives you a ${effect.area}.`,
        answers: [...answers, ...skip(`No ${effect.area}`)],
      };
    }
    case 'favour':
      return {
        text: `Which member shall count ${effect.value}?`,
        answers: each('favour', (member) => ({
          label: `${capital(member)} member`,
          face: (
            <>
              <Pawn seat={seat ?? 0} member={member as Member} mark={own?.members[member]} />{' '}
              {capital(member)}
            </>
          ),
        })),
      };
    case 'copy':
      return {
        text: 'Which leader will you copy?',
        more: 'The choice holds for the rest of the game.',
        answers: each('copy', (id) => ({
          label: leader(id).name,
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
  const support = `Support turns your ${counted(faith, 'fp')} into ${counted(points + bonus, 'vp')}.`;
  const refusal =
    view.round === ROUNDS
      ? `Refuse, and they still turn into ${counted(points, 'vp')}, but: ${effectText(tile.effect)}`
      : `Refuse, and you keep them, but: ${effectText(tile.effect)}`;
  return {
    text: 'Will you support the Church?',
    more: `${support} ${refusal}`,
    answers: [
      { move: 'support', label: 'Support', primary: true },
      { move: 'refuse', label: 'Refuse' },
    ],
  };
}

function aboutTurn({ view, legal, actor }: Table): Question {
  const ready = legal
    .filter((move) => /^(play|activate) /.test(move))
    .map((move) => leader(move.split(' ')[1] ?? '').name);
  const more = ready.length
    ? `${listed(ready)} ${ready.length > 1 ? 'are' : 'is'} ready to act.`
    : undefined;
  if (view.acted) {
    return {
      text: 'Your action is done.',
      more,
      answers: [{ move: 'end', label: 'End turn', primary: true }],
    };
  }
  if (legal.includes('pass')) {
    return {
      text: 'None of your members can be placed.',
      more,
      answers: [{ move: 'pass', label: 'Pass', primary: true }],
    };
  }
  return {
    text: actor ? `Send the ${actor} member to a lit space.` : 'Pick a family member.',
    more,
    answers: [],
  };
}

const DOINGS: Record<Task['effect']['type'], string> = {
  privileges: 'choosing a privilege',
  gain: 'choosing wood or stone',
  gain_per: 'choosing wood or stone',
  buy: 'choosing how to pay',
  exchange: 'choosing exchanges',
  extra_card: 'choosing an extra card',
  extra_work: 'weighing an extra action',
  favour: 'choosing a member to favour',
  copy: 'choosing a leader to copy',
};

function waiting({ view, names, toMove, result, live }: Table): string {
  if (view.phase === 'over' || (result && live)) return 'The game is over.';
  if (!toMove.length) return 'The game is paused.';
  const task = view.agenda?.[0];
  const doing = {
    tiles: 'choosing a bonus tile',
    draft: 'choosing a leader',
    vatican: 'answering the Church',
    actions: task
      ? DOINGS[task.effect.type]
      : view.acted
        ? 'finishing the turn'
        : 'placing a family member',
  }[view.phase];
  return `${listed(toMove.map((seat) => names[seat] ?? ''))} ${toMove.length > 1 ? 'are' : 'is'} ${doing}.`;
}

export function question(table: Table): Question {
  const { view, legal } = table;
  const task = view.agenda?.[0];
  if (!legal.length) return { text: waiting(table), answers: [] };
  if (view.phase === 'tiles') return { text: 'Choose your bonus tile.', answers: [] };
  if (view.phase === 'draft') return { text: 'Choose a leader to keep.', answers: [] };
  if (view.phase === 'vatican') return aboutReport(table);
  return task ? aboutTask(table, task) : aboutTurn(table);
}
