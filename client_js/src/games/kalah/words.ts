import { plural, t } from '@lingui/core/macro';
import { sentences } from '../../i18n/formats';
import { isolated } from '../../ui/names';
import type { Move } from '../module';
import { type Event, findEvent } from './events';
import type { Bowl } from './layout';

export function stones(count: number): string {
  return t({ message: plural(count, { one: '# stone', other: '# stones' }), context: 'mancala' });
}

/** A pit of the viewer's own goes without its owner's name. */
export function bowlLabel(
  bowl: Bowl,
  count: number,
  viewer: number | null,
  names: string[],
): string {
  const { seat, pit } = bowl;
  const [owner, contents] = [isolated(names[seat] ?? ''), stones(count)];
  if (!pit) return t`${owner}'s store, ${contents}`;
  return seat === viewer ? t`Pit ${pit}, ${contents}` : t`${owner}'s pit ${pit}, ${contents}`;
}

export function endsIn({ seat, pit }: Bowl, viewer: number | null, names: string[]): string {
  const owner = isolated(names[seat] ?? '');
  if (!pit) return t`Ends in ${owner}'s store.`;
  return seat === viewer ? t`Ends in pit ${pit}.` : t`Ends in ${owner}'s pit ${pit}.`;
}

/** What comes of a move besides the sowing, in a few words. */
export function upshot(events: Event[], done: boolean): string {
  const taken = findEvent(events, 'capture')?.stones;
  if (taken) return done ? t`Captured ${taken}` : t`Capture ${taken}`;
  if (findEvent(events, 'again')) return t`Extra turn`;
  return findEvent(events, 'grand_slam') ? t`Grand slam: takes nothing` : '';
}

function sowing(name: string, count: number, pit: string, events: Event[]): string {
  const taken = findEvent(events, 'capture')?.stones;
  if (taken) {
    return t`${name} sows ${plural(count, { one: '# stone', other: '# stones' })} from pit ${pit} and captures ${taken}.`;
  }
  return findEvent(events, 'again')
    ? t`${name} sows ${plural(count, { one: '# stone', other: '# stones' })} from pit ${pit} and goes again.`
    : t`${name} sows ${plural(count, { one: '# stone', other: '# stones' })} from pit ${pit}.`;
}

function keeping(name: string, count: number): string {
  return t`${name} keeps the ${plural(count, { one: '# stone', other: '# stones' })} left in their row.`;
}

export function narrate({ seat, move, events }: Move<Event>, names: string[]): string {
  const [name = '', rival = ''] = [names[seat], names[1 - seat]];
  const told = events.map((event) => {
    switch (event.type) {
      case 'sow':
        return sowing(name, event.path.length, move, events);
      case 'capture':
      case 'again':
        return '';
      case 'grand_slam':
        return t`A grand slam: it would take all of ${rival}'s stones, so it takes none.`;
      case 'must_feed':
        return t`${name}'s row is empty, so ${rival} must feed it.`;
      case 'end':
        return {
          majority: t`That is more than half of the stones, so the game ends.`,
          repetition: t`This position has come up before, so the game ends.`,
          cannot_feed: t`No move can feed the empty row, so the game ends.`,
        }[event.ending];
      default:
        return sentences(
          !findEvent(events, 'end') && t`A row is empty, so the game ends.`,
          ...event.stones.map((count, owner) => count > 0 && keeping(names[owner] ?? '', count)),
        );
    }
  });
  return sentences(...told);
}
