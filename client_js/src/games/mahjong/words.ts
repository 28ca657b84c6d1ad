import { plural, t } from '@lingui/core/macro';
import { sentences } from '../../i18n/formats';
import { language } from '../../i18n/language';
import type { Event, Tile, View } from '../../wire/mahjong';
import type { Result } from '../../wire/protocol';
import type { Move } from '../module';
import { faceName, groupOf } from './faces';

export function capitalised(text: string): string {
  return text.replace(/^./u, (first) => first.toLocaleUpperCase(language.value.code));
}

export function tileName({ face, x, y, z }: Tile, blocked = false): string {
  const tile = face ? faceName(face) : t`hidden tile`;
  const [row, column, layer] = [y / 2 + 1, x / 2 + 1, z + 1];
  return blocked
    ? t`${tile}, row ${row}, column ${column}, layer ${layer}, blocked`
    : t`${tile}, row ${row}, column ${column}, layer ${layer}`;
}

export function hintCount(count: number): string {
  return plural(count, { one: '# hint', other: '# hints' });
}

/** As a stopwatch shows it: 4:07, or 1:04:07. */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function tellTake(name: string, faces: [string, string] | null, count: number): string {
  if (!faces)
    return t`${name} took a pair: ${plural(count, { one: '# tile', other: '# tiles' })} left.`;
  const [tile, other] = [faceName(faces[0]), faceName(faces[1])];
  return faces[0] === faces[1]
    ? t`${name} took the ${tile} pair: ${plural(count, { one: '# tile', other: '# tiles' })} left.`
    : t`${name} took the ${tile} and the ${other}: ${plural(count, { one: '# tile', other: '# tiles' })} left.`;
}

function tell(event: Event, name: string): string {
  switch (event.type) {
    case 'take':
      return tellTake(name, event.faces, event.left);
    case 'put_back': {
      const count = event.left;
      return t`${name} put a pair back: ${plural(count, { one: '# tile', other: '# tiles' })} left.`;
    }
    case 'shuffle':
      return event.undone ? t`${name} undid a shuffle.` : t`${name} shuffled.`;
    case 'stuck':
      return t`No pair is open.`;
  }
}

export function narrate({ seat, events }: Move<Event>, names: string[]): string {
  return sentences(...events.map((event) => tell(event, names[seat] ?? '')));
}

/** A race is decided by the tiles left, and nobody loses it on time. */
export function explainResult({ reason, winners }: Result, { racers }: View): string | undefined {
  const left = racers.flatMap((racer) => (racer.out ? [] : racer.left)).sort((a, b) => a - b);
  // In a race from an earlier release, the first flag lost whatever the tiles.
  const byTiles = winners.length > 0 && winners.every((seat) => racers[seat]?.left === left[0]);
  if (left.length && reason === 'abandoned') return t`A racer left before the end.`;
  if (!left.length || !byTiles) return undefined;
  const isTie = winners.length > 1;
  if (reason === 'timeout')
    return isTie
      ? t`Time ran out with equal tiles left.`
      : t`Time ran out: the fewest tiles left win.`;
  if (reason !== 'finished') return undefined;
  if (!left[0]) return t`The first to clear the board wins.`;
  return isTie
    ? t`All are stuck, with equal tiles left.`
    : t`All are stuck: the fewest tiles left win.`;
}

/** For the move list. */
export function entry({ move, events: [event] }: Move<Event>): string {
  if (event?.type !== 'take' || move === 'redo') {
    const tools: Record<string, string> = { undo: t`Undo`, redo: t`Redo`, shuffle: t`Shuffle` };
    return tools[move] ?? move;
  }
  const count = event.left;
  if (!event.faces) return plural(count, { one: 'A pair, # left', other: 'A pair, # left' });
  const [face] = event.faces;
  const families: Record<string, string> = { flower: t`Flowers`, season: t`Seasons` };
  return families[groupOf(face)] ?? capitalised(faceName(face));
}
