import { navigate, rememberVisit } from '../../app/router';
import { toastError } from '../../ui/notices';
import type { Record } from '../../wire/protocol';

/** A move that a review marked. `ply` is the position in which it was chosen. */
export interface Mistake {
  ply: number;
  move: string;
  best: string;
}

/** What the analysis board finds in its entry of the history. */
export interface Opened {
  record: Record;
  /** Of the main line. */
  ply: number;
  nearest?: number;
  /** To be set as puzzles. */
  mistakes?: Mistake[];
}

export function openAnalysis(opened: Opened): void {
  navigate(`analysis/${opened.record.game}`, { opened });
}

/** Not if the page has been left meanwhile, as by the first click of two. */
export function loadAnalysis(load: () => Promise<Record>, at: Omit<Opened, 'record'>): void {
  const isHere = rememberVisit();
  load().then((record) => isHere() && openAnalysis({ record, ...at }), toastError);
}
