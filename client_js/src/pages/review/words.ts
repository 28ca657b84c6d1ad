import type { Judgement } from '../../wire/protocol';
import type { Note } from './entry';

const WORST_SHOWN = 3;
/** A guessed difference of less than this many stones or discs means nothing. */
const SLIGHT = 1;

/** A move of the game with its verdict. `ply` is the position in which it was chosen. */
export interface Verdict extends Judgement {
  ply: number;
  seat: number;
  move: string;
}

export interface Terms {
  names: string[];
  margin(count: number): string;
  name(move: string): string;
}

export const GRADE_SIGNS = { mistake: '?', blunder: '??' };

function loss({ before, after }: Verdict): number {
  return Math.abs(before - after);
}

/** The gravest mistakes of each seat, in the order of the game. */
export function worstOf(verdicts: Verdict[]): Verdict[] {
  const gravity = ({ grade, standing: [before, after] }: Verdict) =>
    Number(grade === 'blunder') + Math.abs(before - after);
  const graded = verdicts.filter(({ grade }) => grade).sort((a, b) => gravity(b) - gravity(a));
  return [0, 1]
    .flatMap((seat) => graded.filter((verdict) => verdict.seat === seat).slice(0, WORST_SHOWN))
    .sort((a, b) => a.ply - b.ply);
}

/** Who stands better, from the first seat's foreseen margin. */
export function standingWords(margin: number, exact: boolean, terms: Terms): string {
  const [leader, size] = [terms.names[margin > 0 ? 0 : 1], Math.round(Math.abs(margin))];
  if (!size) return exact ? 'Level with best play' : 'About level';
  return `${leader} ${exact ? 'can win by' : 'is better by about'} ${terms.margin(size)}`;
}

export function noteOn(verdict: Verdict, { names, name }: Terms): Note {
  const { seat, move, best, grade, exact } = verdict;
  const played = `${names[seat]} then played ${name(move)}`;
  if (best === move || (!grade && loss(verdict) < SLIGHT)) {
    const praise = best === move ? 'the best move' : 'a good move';
    return { advice: { seat, best: move, worse: null }, comment: `${played}, ${praise}.` };
  }
  const lost = Math.round(loss(verdict));
  const by = lost ? ` by ${exact ? '' : 'about '}${lost}` : '';
  const comment = `${played}${grade ? `, a ${grade}` : ''}: ${name(best)} was better${by}.`;
  return { advice: { seat, best, worse: move }, comment };
}
