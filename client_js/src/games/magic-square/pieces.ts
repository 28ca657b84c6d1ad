// Where the pieces lie, and the moves that rearrange them.
import { t } from '@lingui/core/macro';
import { squareName, upTo } from '../squares';

/** The piece on each filled square, by the square's name. */
export type Pieces = ReadonlyMap<string, number>;

export function piecesOf(board: (number | null)[][]): Pieces {
  return new Map(
    board.flatMap((row, y) =>
      row.flatMap((piece, x) => (piece === null ? [] : [[squareName(x, y), piece] as const])),
    ),
  );
}

export function readMove(move: string): [square: string, piece: number | null] | null {
  const [square = '', piece] = move.split(/:?=/);
  return piece === undefined ? null : [square, piece ? Number(piece) : null];
}

export function afterMoves(pieces: Pieces, moves: string[]): Pieces {
  const after = new Map(pieces);
  for (const [square, piece] of moves.map(readMove).filter((move) => move !== null)) {
    const [origin, ousted] = [
      piece === null ? undefined : squareOf(after, piece),
      after.get(square),
    ];
    after.delete(origin ?? square);
    if (origin && ousted !== undefined) after.set(origin, ousted);
    if (piece !== null) after.set(square, piece);
  }
  return after;
}

export function squareOf(pieces: Pieces, piece: number): string | undefined {
  return [...pieces].find(([, there]) => there === piece)?.[0];
}

/** The move that brings a piece to a square, or for null to the tray. Two placed pieces swap. */
export function moveToPut(pieces: Pieces, piece: number, square: string | null): string | null {
  const from = squareOf(pieces, piece) ?? null;
  if (from === square) return null;
  if (square === null) return `${from}=`;
  return from || pieces.has(square) ? `${square}:=${piece}` : `${square}=${piece}`;
}

export interface Line {
  name: string;
  squares: string[];
}

export function linesOf(size: number) {
  const line = (name: string, square: (at: number) => string): Line => ({
    name,
    squares: upTo(size).map(square),
  });
  const last = size - 1;
  return {
    rows: upTo(size).map((y) => line(t`Row ${{ row: y + 1 }}`, (x) => squareName(x, y))),
    columns: upTo(size).map((x) =>
      line(t`Column ${{ column: squareName(x, 0).charAt(0) }}`, (y) => squareName(x, y)),
    ),
    rising: line(t`Rising diagonal`, (at) => squareName(at, at)),
    falling: line(t`Falling diagonal`, (at) => squareName(at, last - at)),
  };
}

export function sumOf(line: Line, pieces: Pieces, target: number) {
  const sum = line.squares.reduce((total, square) => total + (pieces.get(square) ?? 0), 0);
  const filled = line.squares.filter((square) => pieces.has(square)).length;
  const full = filled === line.squares.length;
  const state = full ? (sum === target ? 'right' : 'wrong') : filled ? 'open' : 'empty';
  return { sum, state } as const;
}

export function targetOf(size: number, lowest: number): number {
  return (size * (2 * lowest + size * size - 1)) / 2;
}
