import { t } from '@lingui/core/macro';
import { formatNumber } from '../../i18n/formats';
import type { Event } from '../../wire/magic-square';
import type { Move } from '../module';

/** A number for a sentence. In right-to-left text, a bare minus sign would stand after it. */
export function numeral(value: number): string {
  return formatNumber(value, { useGrouping: false, signDisplay: 'negative' });
}

function tell(event: Event): string {
  const [piece, square] = [numeral(event.piece), event.square];
  if (event.type === 'lift') return t`${piece} was lifted from ${square}.`;
  const { origin, ousted = null } = event;
  const other = ousted !== null && numeral(ousted);
  if (origin && other) return t`${piece} and ${other} were swapped.`;
  if (origin) return t`${piece} was moved from ${origin} to ${square}.`;
  if (other) return t`${piece} took the place of ${other} on ${square}.`;
  return t`${piece} was put on ${square}.`;
}

export function narrate({ move, events: [event] }: Move<Event>): string {
  if (!event) return '';
  const sentence = tell(event);
  return move === 'undo' ? t`Undone: ${sentence}` : sentence;
}
