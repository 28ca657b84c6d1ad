import { capital, plural } from '../../pages/words';
import type { Event, Tile, View } from '../../wire/mahjong';
import type { Result } from '../../wire/protocol';
import type { Move } from '../module';

const SUITS: Record<string, string> = {
  circle: 'circles',
  bamboo: 'bamboo',
  character: 'characters',
};

/** Tiles match exactly when this is the same. */
export function groupOf(face: string): string {
  return /^(flower|season)-/.exec(face)?.[1] ?? face;
}

export function faceName(face: string): string {
  const [kind = '', name] = face.split('-');
  return kind in SUITS ? `${name} of ${SUITS[kind]}` : `${name} ${kind}`;
}

export function tileName({ face, x, y, z }: Tile): string {
  const name = face ? faceName(face) : 'hidden tile';
  return `${name}, row ${y / 2 + 1}, column ${x / 2 + 1}, layer ${z + 1}`;
}

/** As a stopwatch shows it: 4:07, or 1:04:07. */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function pairName([first, second]: [string, string]): string {
  return first === second
    ? `the ${faceName(first)} pair`
    : `the ${faceName(first)} and the ${faceName(second)}`;
}

function tell(event: Event, name: string): string {
  switch (event.type) {
    case 'take':
      return `${name} took ${event.faces ? pairName(event.faces) : 'a pair'}: ${plural(event.left, 'tile')} left.`;
    case 'put_back':
      return `${name} put a pair back: ${plural(event.left, 'tile')} left.`;
    case 'shuffle':
      return `${name} ${event.undone ? 'undid a shuffle' : 'shuffled'}.`;
    case 'stuck':
      return 'No pair is open.';
  }
}

export function narrate({ seat, events }: Move<Event>, names: string[]): string {
  return events.map((event) => tell(event, names[seat] ?? '')).join(' ');
}

/** A race is decided by the tiles left, and nobody loses it on time. */
export function explainResult({ reason, winners }: Result, { racers }: View): string | undefined {
  const left = racers.flatMap((racer) => (racer.out ? [] : racer.left)).sort((a, b) => a - b);
  // In a race from an earlier release, the first flag lost whatever the tiles.
  const byTiles = winners.length > 0 && winners.every((seat) => racers[seat]?.left === left[0]);
  if (left.length && reason === 'abandoned') return 'A racer left before the end.';
  if (!left.length || !byTiles) return undefined;
  const isTie = winners.length > 1;
  if (reason === 'timeout')
    return isTie
      ? 'Time ran out with equal tiles left.'
      : 'Time ran out: the fewest tiles left win.';
  if (reason !== 'finished') return undefined;
  if (!left[0]) return 'The first to clear the board wins.';
  return isTie
    ? 'All are stuck, with equal tiles left.'
    : 'All are stuck: the fewest tiles left win.';
}

/** For the move list. */
export function entry({ move, events: [event] }: Move<Event>): string {
  if (event?.type !== 'take' || move === 'redo') return capital(move);
  if (!event.faces) return `A pair, ${event.left} left`;
  const [face] = event.faces;
  return capital(groupOf(face) === face ? faceName(face) : `${groupOf(face)}s`);
}
