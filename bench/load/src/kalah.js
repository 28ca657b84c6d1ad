// Kalah with 6 pits, 4 stones and capture "always", for the driver and both peers.

/**
 * @typedef {object} Position
 * @property {number[]} board seat 0's pits (0-5) and store (6), then seat 1's (7-12, 13)
 * @property {number} turn the seat to move
 * @property {number} ply moves played so far
 * @property {boolean} over
 */

export const PITS = 6;
const STONES = 4;
const SIDE = PITS + 1;

/** @returns {Position} */
export function start() {
  const board = Array.from({ length: 2 * SIDE }, (_, i) => (i % SIDE === PITS ? 0 : STONES));
  return { board, turn: 0, ply: 0, over: false };
}

/** @param {Position} position @param {number} seat @param {number} pit counted from 0 */
export function isLegal(position, seat, pit) {
  return (
    !position.over &&
    seat === position.turn &&
    Number.isInteger(pit) &&
    pit >= 0 &&
    pit < PITS &&
    position.board[seat * SIDE + pit] > 0
  );
}

/** @param {number[]} board @param {number} seat */
function stonesInRow(board, seat) {
  let stones = 0;
  for (let pit = 0; pit < PITS; pit++) stones += board[seat * SIDE + pit];
  return stones;
}

/** Moves what is left in each row to its owner's store, in place. @param {number[]} board */
export function sweep(board) {
  for (const seat of [0, 1]) {
    board[seat * SIDE + PITS] += stonesInRow(board, seat);
    board.fill(0, seat * SIDE, seat * SIDE + PITS);
  }
  return board;
}

/** @param {Position} position @param {number} pit a legal one @returns {Position} */
export function play({ board: before, turn, ply }, pit) {
  const board = before.slice();
  const first = turn * SIDE;
  const store = first + PITS;
  const otherStore = (store + SIDE) % board.length;
  let at = first + pit;
  let hand = board[at];
  board[at] = 0;
  while (hand > 0) {
    at = (at + 1) % board.length;
    if (at === otherStore) continue;
    board[at]++;
    hand--;
  }
  if (at >= first && at < store && board[at] === 1) {
    const opposite = 2 * PITS - at;
    board[store] += 1 + board[opposite];
    board[at] = board[opposite] = 0;
  }
  const over = stonesInRow(board, 0) === 0 || stonesInRow(board, 1) === 0;
  if (over) sweep(board);
  return { board, turn: at === store ? turn : 1 - turn, ply: ply + 1, over };
}
