import { lazy } from '../../ui/lazy';
import type { Event, View } from '../../wire/magic-square';
import type { GameModule, Move } from '../module';
import { Board } from './board';

function tell(event: Event): string {
  const { piece, square } = event;
  if (event.type === 'lift') return `${piece} was lifted from ${square}.`;
  const { origin, ousted = null } = event;
  if (origin && ousted !== null) return `${piece} and ${ousted} were swapped.`;
  if (origin) return `${piece} was moved from ${origin} to ${square}.`;
  if (ousted !== null) return `${piece} took the place of ${ousted} on ${square}.`;
  return `${piece} was put on ${square}.`;
}

function narrate({ move, events: [event] }: Move<Event>): string {
  if (!event) return '';
  return move === 'undo' ? `Undone: ${tell(event)}` : tell(event);
}

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
} satisfies GameModule<View, Event>;
