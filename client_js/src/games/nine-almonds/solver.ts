// A hint in the middle of a chain. The server knows nothing of jumps that haven't been sent.
import { plural, t } from '@lingui/core/macro';
import type { Hint } from '../../wire/protocol';
import { squareAt, squareName } from '../squares';
import { afterChain, SIZE } from './chain';

const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y] as const));
/** Only 5,792 positions can be reached. */
const known = new Map<string, number>();

/** The chain itself, if it has a jump, and every longer one. `almonds` is the position after it. */
function endings(almonds: string[], chain: string[]): [chain: string[], almonds: string[]][] {
  const from = chain.at(-1) ?? '';
  const [x, y] = squareAt(from);
  const longer = STEPS.flatMap(([dx, dy]) => {
    const [endX, endY] = [x + 2 * dx, y + 2 * dy];
    if (Math.min(endX, endY) < 0 || Math.max(endX, endY) >= SIZE) return [];
    const end = squareName(endX, endY);
    if (almonds.includes(end) || !almonds.includes(squareName(x + dx, y + dy))) return [];
    return endings(afterChain(almonds, [from, end]), [...chain, end]);
  });
  return chain.length > 1 ? [[chain, almonds], ...longer] : longer;
}

function fewestMoves(almonds: string[]): number {
  const position = almonds.toSorted().join();
  if (position === 'c3') return 0;
  const moves = () => almonds.flatMap((square) => endings(almonds, [square]));
  const fewest =
    known.get(position) ?? 1 + Math.min(...moves().map(([, after]) => fewestMoves(after)));
  known.set(position, fewest);
  return fewest;
}

/** The best move that begins with `chain`. `almonds` is the position after those jumps. */
export function hintWithin(almonds: string[], chain: string[]): Hint {
  const ways = endings(almonds, chain).map(([whole, after]) => ({
    move: whole.join('-'),
    moves: 1 + fewestMoves(after),
  }));
  const fewest = Math.min(...ways.map(({ moves }) => moves));
  const best = fewest === Infinity ? undefined : ways.find(({ moves }) => moves === fewest);
  return {
    move: best?.move ?? null,
    get message() {
      if (!best) return t`It cannot be solved after these jumps. Undo takes one back.`;
      if (fewest === 1) return t`That solves it.`;
      return t`It can be solved in ${plural(fewest, { one: '# move', other: '# moves' })}, with this one.`;
    },
  };
}
