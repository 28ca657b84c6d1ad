import { plural, t } from '@lingui/core/macro';
import type { Game } from '../../games/catalog';
import { sentences } from '../../i18n/formats';
import { apart } from '../../i18n/phrases';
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

export function termsOf(game: Game, names: string[]): Terms {
  const margin = (count: number) => plural(count, { one: '# point', other: '# points' });
  return { names, margin, name: String, ...game.module.review };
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
  const size = Math.round(Math.abs(margin));
  if (!size) return exact ? t`Level with best play` : t`About level`;
  const [name, lead] = [terms.names[margin > 0 ? 0 : 1] ?? '', terms.margin(size)];
  return exact ? t`${name} can win by ${lead}` : t`${name} is better by about ${lead}`;
}

export function blame({ seat, grade }: Verdict, names: string[]): string {
  const name = names[seat] ?? '';
  return grade === 'blunder' ? t`${name}’s blunder:` : t`${name}’s mistake:`;
}

function whatWasBetter(best: string, verdict: Verdict): string {
  const lost = Math.round(loss(verdict));
  if (!lost) return t`${best} was better.`;
  return verdict.exact
    ? t`${best} was better by ${lost}.`
    : t`${best} was better by about ${lost}.`;
}

export function noteOn(verdict: Verdict, terms: Terms): Note {
  const { seat, move, best, grade } = verdict;
  const [name, played] = [terms.names[seat] ?? '', apart(terms.name(move))];
  if (best === move || (!grade && loss(verdict) < SLIGHT)) {
    const comment =
      best === move
        ? t`${name} then played ${played}, the best move.`
        : t`${name} then played ${played}, a good move.`;
    return { advice: { seat, best: move, worse: null }, comment };
  }
  const graded = {
    blunder: t`${name} then played ${played}, a blunder:`,
    mistake: t`${name} then played ${played}, a mistake:`,
    none: t`${name} then played ${played}:`,
  }[grade ?? 'none'];
  const comment = sentences(graded, whatWasBetter(apart(terms.name(best)), verdict));
  return { advice: { seat, best, worse: move }, comment };
}
