import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import type { Game } from '../../games/catalog';
import type { Advice } from '../../games/module';
import type { Timeline } from '../../net/timeline';
import { Button } from '../../ui/button';
import { lazy } from '../../ui/lazy';
import type { Record } from '../../wire/protocol';
import './entry.css';

const Panel = lazy(() => import('./panel'));

/** A room's id, or a saved game. */
export type Subject = string | Record;

export interface Reviewed {
  game: Game;
  timeline: Timeline;
  names: string[];
}

/** What a review says about one position. */
export interface Note {
  advice: Advice;
  comment: string;
}

/** A review's part of the panel, the board and the bar. `subject` is null until the game is over. */
export function useReview(
  { subject, ...reviewed }: Reviewed & { subject: Subject | null },
  ply = 0,
): Partial<Note & { panel: ComponentChildren }> {
  const [open, setOpen] = useKept('review', false);
  const [notes, setNotes] = useState<Note[]>([]);
  if (open && !subject) setOpen(false);
  if (!subject || !reviewed.game.module.review) return {};

  const panel = (
    <section class="review" aria-label={t`Review`}>
      <Button
        kind="quiet"
        icon={open ? 'close' : 'chart'}
        aria-expanded={open}
        label={open ? t`Close the review` : undefined}
        onClick={() => setOpen(!open)}
      >
        {!open && t`Review the game`}
      </Button>
      {open && <Panel {...reviewed} subject={subject} onNotes={setNotes} />}
    </section>
  );
  return { panel, ...(open ? notes[ply] : undefined) };
}
