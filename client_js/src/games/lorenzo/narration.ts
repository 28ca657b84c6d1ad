// What happened, in words that can be spoken or drawn with icons.
import { t } from '@lingui/core/macro';
import { sentences } from '../../i18n/formats';
import { isolated } from '../../ui/names';
import type { Event, Goods, NewRound, Paid, Placed } from '../../wire/lorenzo';
import type { Move } from '../module';
import { bonusTile, card, excommunication, leader, space } from './box';
import { goodsText, memberName, series, sourceName, towerName } from './terms';
import { nameOf } from './titles';
import { effectText } from './words';

/** An event, or what a move says of itself where its events don't. */
type Deed = Exclude<Event, NewRound> | { type: 'ended' } | { type: 'idled' };

/** What one seat did in a row, or with no seat, the start of a round. */
export type Passage = { seat: number; deeds: Deed[] } | { seat: null; round: NewRound };

/** How names and goods are written into a passage. */
export interface Pen {
  name(seat: number): string;
  goods(goods: Goods): string;
}

function placedText(event: Placed): string {
  const member = memberName(event.member);
  const { id, zone, shared } = space(event.space);
  const [, number = ''] = id.split('-');
  switch (zone) {
    case 'market':
      return t({ message: `sent ${member} to market stall ${number}`, context: 'lorenzo deed' });
    case 'council':
      return t({ message: `sent ${member} to the Council Palace`, context: 'lorenzo deed' });
    case 'harvest':
      return shared
        ? t({ message: `sent ${member} to the large harvest space`, context: 'lorenzo deed' })
        : t({ message: `sent ${member} to the small harvest space`, context: 'lorenzo deed' });
    case 'production':
      return shared
        ? t({ message: `sent ${member} to the large production space`, context: 'lorenzo deed' })
        : t({ message: `sent ${member} to the small production space`, context: 'lorenzo deed' });
    default:
      return t({
        message: `sent ${member} to floor ${number} of ${{ tower: towerName(zone) }}`,
        context: 'lorenzo deed',
      });
  }
}

const PAYMENTS: Record<Paid['purpose'], (goods: string) => string> = {
  value: (goods) => t({ message: `spent ${goods}`, context: 'lorenzo deed' }),
  fee: (goods) => t({ message: `paid a fee of ${goods}`, context: 'lorenzo deed' }),
  card: (goods) => t({ message: `paid ${goods}`, context: 'lorenzo deed' }),
  exchange: (goods) => t({ message: `handed over ${goods}`, context: 'lorenzo deed' }),
  church: (goods) => t({ message: `gave up ${goods}`, context: 'lorenzo deed' }),
};
const LEADER_ACTS = {
  play: (leader: string) => t({ message: `played ${leader}`, context: 'lorenzo deed' }),
  discard: (leader: string) => t({ message: `discarded ${leader}`, context: 'lorenzo deed' }),
  activate: (leader: string) => t({ message: `used ${leader}`, context: 'lorenzo deed' }),
  copy: (leader: string) => t({ message: `copied ${leader}`, context: 'lorenzo deed' }),
};

/** A whole clause but for its subject, since a passage names the player once and lists these. */
function deedText(deed: Deed, pen: Pen): string {
  switch (deed.type) {
    case 'tile': {
      const tile = bonusTile(deed.tile);
      const [harvest, production] = [
        pen.goods(tile.harvest.goods),
        pen.goods(tile.production.goods),
      ];
      return t({
        message: `chose the tile with ${harvest} for harvests and ${production} for productions`,
        context: 'lorenzo deed',
      });
    }
    case 'kept':
      return t({ message: 'kept a leader', context: 'lorenzo deed' });
    case 'placed':
      return placedText(deed);
    case 'paid':
      return PAYMENTS[deed.purpose](pen.goods(deed.goods));
    case 'gained': {
      const [goods, source] = [pen.goods(deed.goods), sourceName(deed.source)];
      return t({ message: `gained ${goods} from ${source}`, context: 'lorenzo deed' });
    }
    case 'took':
      return t({ message: `took ${{ card: nameOf(card(deed.card)) }}`, context: 'lorenzo deed' });
    case 'worked': {
      const { area, value } = deed;
      return area === 'harvest'
        ? t({ message: `had a harvest of value ${value}`, context: 'lorenzo deed' })
        : t({ message: `had a production of value ${value}`, context: 'lorenzo deed' });
    }
    case 'skipped': {
      const source = sourceName(deed.source);
      return deed.by_choice
        ? t({ message: `declined the offer of ${source}`, context: 'lorenzo deed' })
        : t({ message: `could not take the offer of ${source}`, context: 'lorenzo deed' });
    }
    case 'led':
      return LEADER_ACTS[deed.act](nameOf(leader(deed.leader)));
    case 'favoured': {
      const [member, value] = [memberName(deed.member), deed.value];
      return t({ message: `made ${member} count ${value}`, context: 'lorenzo deed' });
    }
    case 'passed':
      return t({ message: 'could place nobody, and passed', context: 'lorenzo deed' });
    case 'undid':
      return t({ message: 'took a step back', context: 'lorenzo deed' });
    case 'supported':
      return t({ message: 'supported the Church', context: 'lorenzo deed' });
    case 'excommunicated': {
      const penalty = effectText(excommunication(deed.tile).effect).replace(
        /\p{Sentence_Terminal}$/u,
        '',
      );
      return deed.by_choice
        ? t({
            message: `refused the Church and was excommunicated (“${penalty}”)`,
            context: 'lorenzo deed',
          })
        : t({
            message: `had too little faith and was excommunicated (“${penalty}”)`,
            context: 'lorenzo deed',
          });
    }
    case 'withdrew':
      return t({ message: 'left the game', context: 'lorenzo deed' });
    case 'ended':
      return t({ message: 'ended the turn', context: 'lorenzo deed' });
    case 'idled':
      return t({ message: 'made a choice that gave nothing', context: 'lorenzo deed' });
  }
}

export function passageText(passage: Passage, pen: Pen): string {
  if (passage.seat === null) {
    const { round, dice, order } = passage.round;
    const [white = 0, black = 0, orange = 0] = dice;
    const players = series(order.map(pen.name));
    return t`Round ${round}. Dice: white ${white}, black ${black}, orange ${orange}. Order: ${players}.`;
  }
  const name = pen.name(passage.seat);
  const deeds = series(passage.deeds.map((deed) => deedText(deed, pen)));
  return t({
    message: `${name} ${deeds}.`,
    comment: 'A player, and a list of the messages whose context is “lorenzo deed”.',
  });
}

export function passages(events: Event[]): Passage[] {
  const all: Passage[] = [];
  for (const event of events) {
    const latest = all.at(-1);
    if (event.type === 'round') all.push({ seat: null, round: event });
    else if (latest?.seat === event.seat) latest.deeds.push(event);
    else all.push({ seat: event.seat, deeds: [event] });
  }
  return all;
}

export function movePassages({ seat, move, events }: Move<Event>): Passage[] {
  const told = passages(events);
  if (move === 'end') return [{ seat, deeds: [{ type: 'ended' }] }, ...told];
  // A choice can come to nothing, such as faith beyond the end of its track.
  return told.length ? told : [{ seat, deeds: [{ type: 'idled' }] }];
}

export function narrate(move: Move<Event>, names: string[]): string {
  const pen: Pen = { name: (seat) => isolated(names[seat] ?? ''), goods: goodsText };
  return sentences(...movePassages(move).map((passage) => passageText(passage, pen)));
}

/** The events up to a ply, without the steps that were taken back. */
export function standingEvents(moves: ReadonlyMap<number, Move<Event>>, ply: number): Event[] {
  const standing: Move<Event>[] = [];
  for (let at = 1; at <= ply; at++) {
    const move = moves.get(at);
    if (move?.move === 'undo') {
      const undone = standing.findLastIndex(({ seat }) => seat === move.seat);
      if (undone >= 0) standing.splice(undone, 1);
    } else if (move) standing.push(move);
  }
  return standing.flatMap(({ events }) => events);
}

/** What came of a turn that has just ended, short enough for one line on a phone. */
export function recap(
  moves: ReadonlyMap<number, Move<Event>>,
  ply: number,
  names: string[],
): string | undefined {
  const last = moves.get(ply);
  if (last?.move !== 'end') return undefined;
  const before = standingEvents(moves, ply - 1);
  const start = before.findLastIndex(({ type }) => type === 'placed');
  const [placed, ...rest] = before.slice(start);
  if (placed?.type !== 'placed' || placed.seat !== last.seat) return undefined;
  const cards = rest.filter(({ type }) => type === 'took');
  const events = [...(cards.length ? cards : [placed]), ...last.events];
  return narrate({ seat: last.seat, move: '', events }, names);
}
