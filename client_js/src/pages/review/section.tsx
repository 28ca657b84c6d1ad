import { t } from '@lingui/core/macro';
import { Button } from '../../ui/button';
import { lazy } from '../../ui/lazy';
import { loadAnalysis } from '../analysis/open';
import type { Note, Reviewed, Subject } from './entry';
import './section.css';

const Panel = lazy(() => import('./panel'));

interface Props extends Reviewed {
  subject: Subject | null;
  open: boolean;
  onOpen(open: boolean): void;
  onNotes(notes: Note[]): void;
}

/** The ways to study a game, and its review while that is open. */
export default function Section({ subject, open, onOpen, ...reviewed }: Props) {
  const { timeline, nearest, loadRecord } = reviewed;
  const analyse = () => loadAnalysis(loadRecord, { ply: timeline.ply.peek(), nearest });
  return (
    <section class="review" aria-label={t`Review`}>
      <div class="review-buttons">
        <Button kind="quiet" icon="search" label={open ? t`Analyse` : undefined} onClick={analyse}>
          {!open && t`Analyse`}
        </Button>
        {subject && (
          <Button
            kind="quiet"
            icon={open ? 'close' : 'chart'}
            aria-expanded={open}
            label={open ? t`Close the review` : undefined}
            onClick={() => onOpen(!open)}
          >
            {!open && t`Review the game`}
          </Button>
        )}
      </div>
      {open && subject && <Panel {...reviewed} subject={subject} />}
    </section>
  );
}
