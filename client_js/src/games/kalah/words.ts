import { plural } from '../../pages/words';
import type { Move } from '../module';
import { type Event, findEvent } from './events';
import type { Bowl } from './layout';

export function stones(count: number): string {
  return plural(count, 'stone');
}

/** "pit 3" for the viewer's own, otherwise "Bo's pit 3". */
export function bowlName({ seat, pit }: Bowl, viewer: number | null, names: string[]): string {
  const name = pit ? `pit ${pit}` : 'store';
  return pit && seat === viewer ? name : `${names[seat]}'s ${name}`;
}

/** What comes of a move besides the sowing, in a few words. */
export function upshot(events: Event[], done: boolean): string {
  const capture = findEvent(events, 'capture');
  if (capture) return `${done ? 'Captured' : 'Capture'} ${capture.stones}`;
  if (findEvent(events, 'again')) return 'Extra turn';
  return findEvent(events, 'grand_slam') ? 'Grand slam: takes nothing' : '';
}

const ENDINGS = {
  majority: 'That is more than half of the stones, so the game ends.',
  repetition: 'This position has come up before, so the game ends.',
  cannot_feed: 'No move can feed the empty row, so the game ends.',
};

export function narrate({ seat, move, events }: Move<Event>, names: string[]): string {
  const [mover, rival] = [names[seat], names[1 - seat]];
  const capture = findEvent(events, 'capture');
  const again = findEvent(events, 'again') ? ' and goes again' : '';
  const gain = capture ? ` and captures ${capture.stones}` : again;
  const sentences = events.map((event) => {
    switch (event.type) {
      case 'sow':
        return `${mover} sows ${stones(event.path.length)} from pit ${move}${gain}.`;
      case 'capture':
      case 'again':
        return '';
      case 'grand_slam':
        return `A grand slam: it would take all of ${rival}'s stones, so it takes none.`;
      case 'must_feed':
        return `${mover}'s row is empty, so ${rival} must feed it.`;
      case 'end':
        return ENDINGS[event.ending];
      default: {
        const why = findEvent(events, 'end') ? [] : ['A row is empty, so the game ends.'];
        const kept = event.stones.flatMap((count, owner) =>
          count ? [`${names[owner]} keeps the ${stones(count)} left in their row.`] : [],
        );
        return [...why, ...kept].join(' ');
      }
    }
  });
  return sentences.filter(Boolean).join(' ');
}
