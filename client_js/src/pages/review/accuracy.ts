import type { Judgement } from '../../wire/protocol';

/** A move that gives away a quarter of the range of standings, a blunder, scores a third. */
const STEEPNESS = 2.2;
/** Or one move would bring a harmonic mean to nothing. */
const LEAST = 0.05;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** How well a seat played: from 0 to 1, and in stones or discs given away. Null without a move. */
export function accuracyOf(verdicts: (Judgement & { seat: number })[], seat: number) {
  const own = verdicts.filter((verdict) => verdict.seat === seat);
  if (!own.length) return null;
  const fall = (before: number, after: number) => Math.max(0, (seat ? -1 : 1) * (before - after));
  const scores = own.map(({ standing }) =>
    Math.max(LEAST, Math.exp(-STEEPNESS * fall(...standing))),
  );
  // The plain mean alone would let many easy moves hide the one that lost the game.
  const harmonic = 1 / mean(scores.map((score) => 1 / score));
  return {
    accuracy: (mean(scores) + harmonic) / 2,
    loss: own.reduce((sum, { before, after }) => sum + fall(before, after), 0),
  };
}
