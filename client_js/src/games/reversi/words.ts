import { plural } from '../../pages/words';
import { isolated } from '../../ui/names';
import type { Event } from '../../wire/reversi';
import type { Move } from '../module';

export const COLOURS = ['black', 'white'];

const ENDINGS = {
  full: 'The board is full.',
  wipe_out: 'Every disc is now of one colour.',
  blocked: 'Neither side can move.',
};

export function discs(count: number): string {
  return plural(count, 'disc');
}

export function passNotice(seat: number, names: string[]): string {
  return `${isolated(names[seat] ?? '')} has no move and must pass`;
}

export function narrate({ seat, move, events }: Move<Event>, names: string[]): string {
  const sentences = events.map((event) => {
    if (event.type === 'end') return ENDINGS[event.ending];
    if (event.type === 'pass') return `${passNotice(event.seat, names)}.`;
    return `${names[seat]} plays ${move} and turns ${discs(event.runs.flat().length)}.`;
  });
  return sentences.join(' ');
}
