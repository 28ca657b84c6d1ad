import { plural, t } from '@lingui/core/macro';
import { formatList, sentences } from '../../i18n/formats';
import type { Event } from '../../wire/reversi';
import type { Move } from '../module';

/** `owner` is the seat whose disc lies there, or else -1. */
export function squareLabel(square: string, owner: number): string {
  if (owner < 0) return t`${square}, empty`;
  return owner ? t`${square}, white` : t`${square}, black`;
}

export function wouldTurn(count: number): string {
  return plural(count, { one: 'Turns # disc', other: 'Turns # discs' });
}

export function whyNot(square: string, empty: boolean, legal: string[]): string {
  return sentences(
    empty ? t`A disc on ${square} would turn nothing.` : t`A disc on ${square} is already there.`,
    t`You can play ${{ squares: formatList(legal, 'unit') }}.`,
  );
}

export function narrate({ seat, move: square, events }: Move<Event>, names: string[]): string {
  const told = events.map((event) => {
    if (event.type === 'end') {
      return {
        full: t`The board is full.`,
        wipe_out: t`Every disc is now of one colour.`,
        blocked: t`Neither side can move.`,
      }[event.ending];
    }
    if (event.type === 'pass') {
      return t`${{ name: names[event.seat] ?? '' }} has no move and must pass.`;
    }
    const [name, count] = [names[seat] ?? '', event.runs.flat().length];
    return t`${name} plays ${square} and turns ${plural(count, { one: '# disc', other: '# discs' })}.`;
  });
  return sentences(...told);
}
