// A square is its index from a1, row by row; a board is 64 marks of 'x', 'o' and '.'.

export const SQUARES = [...'12345678'].flatMap((row) => [...'abcdefgh'].map((file) => file + row));
export const MARKS = ['x', 'o'];

const STEPS = [-1, 0, 1];

export function count(board: string): number[] {
  return MARKS.map((mark) => board.split(mark).length - 1);
}

/** The discs that a move would turn. */
export function enclosed(board: string, square: number, seat: number): number[] {
  const along = (dx: number, dy: number) => {
    const run: number[] = [];
    let [x, y] = [(square % 8) + dx, (square >> 3) + dy];
    for (; x >= 0 && x < 8 && board[8 * y + x] === MARKS[1 - seat]; x += dx, y += dy) {
      run.push(8 * y + x);
    }
    return x >= 0 && x < 8 && board[8 * y + x] === MARKS[seat] ? run : [];
  };
  return STEPS.flatMap((dx) => STEPS.flatMap((dy) => (dx || dy ? along(dx, dy) : [])));
}
