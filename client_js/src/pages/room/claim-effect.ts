import type { StateFrame } from '../../wire/protocol';
import { isUnderWay } from './scene';

export type ClaimEffect = 'calls off' | 'ends race' | 'wins' | 'puts out';

/** The server decides a moment after the click, so the warning of a race's end comes that early. */
const ON_ITS_WAY = 1000;

/** When the last of those who still race can be claimed against, if all of them are away. */
export function allRacersGoneAt({ racing }: StateFrame, claimAt: (number | null)[]): number | null {
  const times = racing?.map((at) => claimAt[at] ?? Infinity) ?? [Infinity];
  return times.includes(Infinity) ? null : Math.max(...times);
}

/** What the server's `endings.claim` does about the seat `at`. Its branches are in this order. */
export function claimEffect(state: StateFrame, at: number, allRacersGone: boolean): ClaimEffect {
  // A tournament counts an aborted game as a forfeit.
  if (!isUnderWay(state, at)) return state.tournament ? 'wins' : 'calls off';
  if (allRacersGone) return 'ends race';
  return state.seats.filter((taken) => !taken?.out).length > 2 ? 'puts out' : 'wins';
}

/** A claim's effect, and how long it must `wait`: sent any sooner, it would put out only one racer. */
export function foreseeClaim(state: StateFrame, at: number, untilAllGone: number) {
  const effect = claimEffect(state, at, untilAllGone <= ON_ITS_WAY);
  return { effect, wait: effect === 'ends race' ? Math.max(0, untilAllGone) : 0 };
}
