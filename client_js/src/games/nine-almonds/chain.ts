// A chain is the squares that one almond visits.
import { squareAt, squareName } from '../squares';

export const SIZE = 5;
export const FEWEST_MOVES = 4;
export const START = ['b2', 'c2', 'd2', 'b3', 'c3', 'd3', 'b4', 'c4', 'd4'];

export function almondsOf(board: string[]): string[] {
  return board.flatMap((row, y) =>
    [...row].flatMap((at, x) => (at === 'x' ? squareName(x, y) : [])),
  );
}

export function jumpedOver(chain: string[]): string[] {
  return chain.slice(1).map((end, at) => {
    const [[x1, y1], [x2, y2]] = [squareAt(chain[at] ?? end), squareAt(end)];
    return squareName((x1 + x2) / 2, (y1 + y2) / 2);
  });
}

export function afterChain(almonds: string[], chain: string[]): string[] {
  const gone = [...chain.slice(0, 1), ...jumpedOver(chain)];
  return [...almonds.filter((square) => !gone.includes(square)), ...chain.slice(-1)];
}

/** Where the chain may go next. For an empty one, the almonds that can jump. */
export function onward(legal: string[], chain: string[]): string[] {
  const begun = chain.map((square) => `${square}-`).join('');
  const longer = legal.filter((move) => move.includes('-') && move.startsWith(begun));
  return [...new Set(longer.map((move) => move.slice(begun.length, begun.length + 2)))];
}
