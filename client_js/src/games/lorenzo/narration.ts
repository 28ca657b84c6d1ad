// What happened, as phrases that can be spoken or drawn with icons.
import { isolated } from '../../ui/names';
import type { Event, Goods, NewRound, Paid } from '../../wire/lorenzo';
import type { Move } from '../module';
import { bonusTile, card, excommunication, leader, space } from './box';
import { effectText, goodsText, placeName, sourceName } from './words';

export type Phrase = (string | Goods)[];

/** What one seat did in a row, or with no seat, what the game did. */
export interface Passage {
  seat: number | null;
  phrases: Phrase[];
}

const PURPOSES: Record<Paid['purpose'], string> = {
  value: 'spent ',
  fee: 'paid a fee of ',
  card: 'paid ',
  exchange: 'handed over ',
  church: 'gave up ',
};
const LEADER_ACTS = { play: 'played', discard: 'discarded', activate: 'used', copy: 'copied' };

function phrase(event: Exclude<Event, NewRound>): Phrase {
  switch (event.type) {
    case 'tile': {
      const { harvest, production } = bonusTile(event.tile);
      return [
        'chose the tile with ',
        harvest.goods,
        ' for harvests and ',
        production.goods,
        ' for productions',
      ];
    }
    case 'kept':
      return ['kept a leader'];
    case 'placed':
      return [`sent the ${event.member} member to ${placeName(space(event.space))}`];
    case 'paid':
      return [PURPOSES[event.purpose], event.goods];
    case 'gained':
      return ['gained ', event.goods, ` from ${sourceName(event.source)}`];
    case 'took':
      return [`took ${card(event.card).name}`];
    case 'worked':
      return [`had a ${event.area} of value ${event.value}`];
    case 'skipped':
      return [
        `${event.by_choice ? 'declined' : 'could not take'} the offer of ${sourceName(event.source)}`,
      ];
    case 'led':
      return [`${LEADER_ACTS[event.act]} ${leader(event.leader).name}`];
    case 'favoured':
      return [`made the ${event.member} member count ${event.value}`];
    case 'passed':
      return ['could place nobody, and passed'];
    case 'undid':
      return ['took a step back'];
    case 'supported':
      return ['supported the Church'];
    case 'excommunicated': {
      const why = event.by_choice ? 'refused the Church' : 'had too little faith';
      const penalty = effectText(excommunication(event.tile).effect).slice(0, -1);
      return [`${why} and was excommunicated (“${penalty}”)`];
    }
    case 'withdrew':
      return ['left the game'];
  }
}

function roundPhrase({ round, dice, order }: NewRound, names: string[]): Phrase {
  const [white, black, orange] = dice;
  const players = order.map((seat) => isolated(names[seat] ?? '')).join(', ');
  return [
    `Round ${round}. Dice: white ${white}, black ${black}, orange ${orange}. Order: ${players}`,
  ];
}

export function passages(events: Event[], names: string[]): Passage[] {
  const all: Passage[] = [];
  for (const event of events) {
    const latest = all.at(-1);
    if (event.type === 'round') all.push({ seat: null, phrases: [roundPhrase(event, names)] });
    else if (latest?.seat === event.seat) latest.phrases.push(phrase(event));
    else all.push({ seat: event.seat, phrases: [phrase(event)] });
  }
  return all;
}

export function movePassages({ seat, move, events }: Move<Event>, names: string[]): Passage[] {
  const told = passages(events, names);
  if (move === 'end') return [{ seat, phrases: [['ended the turn']] }, ...told];
  // A choice can come to nothing, such as faith beyond the end of its track.
  return told.length ? told : [{ seat, phrases: [['made a choice that gave nothing']] }];
}

export function narrate(move: Move<Event>, names: string[]): string {
  const spell = (parts: Phrase) =>
    parts.map((part) => (typeof part === 'string' ? part : goodsText(part))).join('');
  return movePassages(move, names)
    .map(
      ({ seat, phrases }) =>
        `${seat === null ? '' : `${names[seat]} `}${phrases.map(spell).join(', ')}.`,
    )
    .join(' ');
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
