// Seeded random games, worked out before any clock starts. Every target gets the same ones.
import { isLegal, PITS, play, start } from './kalah.js';

/**
 * @typedef {object} Script
 * @property {number[]} moves the pit played at each ply
 * @property {import('./kalah.js').Position[]} positions before each move, then the final one
 */

const MAX_DRAWS = 10_000;
const ALL_PITS = Array.from({ length: PITS }, (_, pit) => pit);

/** Mulberry32. @param {number} seed @returns {() => number} uniform in [0, 1) */
function generator(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** @param {() => number} random @returns {Script} */
function randomGame(random) {
  let position = start();
  /** @type {Script} */
  const script = { moves: [], positions: [position] };
  while (!position.over) {
    const legal = ALL_PITS.filter((pit) => isLegal(position, position.turn, pit));
    const pit = legal[Math.floor(random() * legal.length)];
    position = play(position, pit);
    script.moves.push(pit);
    script.positions.push(position);
  }
  return script;
}

/** @param {number} seed @param {number} count @param {number} [minMoves] shorter games are drawn again */
export function scripts(seed, count, minMoves = 0) {
  const random = generator(seed);
  return Array.from({ length: count }, () => {
    for (let draw = 0; draw < MAX_DRAWS; draw++) {
      const script = randomGame(random);
      if (script.moves.length >= minMoves) return script;
    }
    throw new Error(`found no game of ${minMoves} moves`);
  });
}
