import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import type { Game } from '../../games/catalog';
import type { Advice } from '../../games/module';
import type { Timeline } from '../../net/timeline';
import { lazy } from '../../ui/lazy';
import type { Record, Result } from '../../wire/protocol';

const Section = lazy(() => import('./section'), { quiet: true });

/** A room's id, or a saved game. */
export type Subject = string | Record;

export interface Reviewed {
  game: Game;
  timeline: Timeline;
  names: string[];
  nearest: number;
  result?: Result | null;
  /** The viewer's seat, if they have just one. */
  me: number | null;
  loadRecord(): Promise<Record>;
}

/** What a review says about one position. */
export interface Note {
  advice: Advice;
  comment: string;
}

/**
 * The part that a review and the analysis board have in the panel, the board and the bar.
 * `subject` is null for a game without a result or moves.
 */
export function useReview(
  { inPlay, ...props }: Reviewed & { subject: Subject | null; inPlay?: boolean },
  ply = 0,
): Partial<Note & { panel: ComponentChildren }> {
  const [open, setOpen] = useKept('review', false);
  const [notes, setNotes] = useState<Note[]>([]);
  if (open && !props.subject) setOpen(false);
  if (inPlay || !props.game.module.review) return {};
  const panel = <Section {...props} open={open} onOpen={setOpen} onNotes={setNotes} />;
  return { panel, ...(open ? notes[ply] : undefined) };
}
