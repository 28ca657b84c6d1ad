import { lazy } from '../../ui/lazy';
import type { Event, View } from '../../wire/magic-square';
import type { GameModule, Move } from '../module';
import { Board } from './board';

function narrate({ move, events: [event] }: Move<Event>): string {
  if (!event) return '';
  const { type, piece, square } = event;
  const what =
    type === 'place' ? `${piece} was put on ${square}` : `${piece} was lifted from ${square}`;
  return move === 'undo' ? `Undone: ${what}.` : `${what}.`;
}

export default {
  Board,
  Rules: lazy(() => import('./rules')),
  narrate,
} satisfies GameModule<View, Event>;
