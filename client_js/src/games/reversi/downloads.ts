// The formats that other Reversi programs read.
import type { Record, Result } from '../../wire/protocol';
import type { BoardPosition, Options } from '../../wire/reversi';

const SIDES = ['B', 'W'];
const CUT_SHORT = { resigned: ':r', abandoned: ':r', timeout: ':t', agreed: ':s' };

export const USUAL: BoardPosition = {
  board: `${'.'.repeat(27)}ox......xo${'.'.repeat(27)}`.match(/.{8}/g) ?? [],
  turn: 0,
};

/** The rows and the side to move, in a format's own letter for black. */
function start({ position }: Options, black: string): string[] {
  const { board, turn } = position ?? USUAL;
  return [...board, turn ? 'o' : 'x'].map((row) =>
    row.replaceAll('x', black).replaceAll('o', 'O').replaceAll('.', '-'),
  );
}

/** As Edax and others write one: 64 squares, then the side to move. */
export function positionLine(options: Options): string {
  const rows = start(options, 'X');
  return `${rows.slice(0, 8).join('')} ${rows[8]}`;
}

export function transcript({ moves, options }: Record): string {
  const squares = moves.map(({ move }) => move).join('');
  return `${options.position ? `${positionLine(options)} ${squares}`.trim() : squares}\n`;
}

export function ggf({ moves, options, players = [], result, event, date, clock }: Record): string {
  const { turn } = (options as Options).position ?? USUAL;
  // GGF has no way to escape the marks that end a value, or that begin or end a game.
  const field = (key: string, value = '') =>
    `${key}[${value.replace(/[[\]\\]/g, '|').replace(/(?<=\();|;(?=\))/g, ':')}]`;
  const played = moves.map(({ seat, move }, n) => {
    const pass = (moves[n - 1]?.seat ?? 1 - turn) === seat ? `${SIDES[1 - seat]}[pass]` : '';
    return `${pass}${SIDES[seat]}[${move}]`;
  });
  const fields = [
    field('GM', 'Othello'),
    field('PC', event || 'Parlour'),
    date ? field('DT', date) : '',
    field('PB', players[0]),
    field('PW', players[1]),
    field('RE', margin(result)),
    // GGF has no clock of days for each move.
    clock?.initial ? field('TI', `${duration(clock.initial)}/${duration(clock.increment)}`) : '',
    field('TY', '8'),
    field('BO', `8 ${start(options, '*').join(' ')}`),
  ];
  return `(;${fields.join('')}${played.join('')};)\n`;
}

/** As `mm:ss`, with any fraction of a second. */
function duration(seconds = 0): string {
  const thousandths = Math.round(seconds * 1000);
  const parts = [Math.floor(thousandths / 60_000), (thousandths % 60_000) / 1000];
  return parts.map((part) => `${part < 10 ? '0' : ''}${part}`).join(':');
}

/** Black's margin. By tournament custom the winner gets the empty squares, or all for a forfeit. */
function margin(result: Result | null | undefined): string {
  if (!result || result.reason === 'aborted' || !result.winners.length) return '?';
  const { winners, scores, reason } = result;
  const mark = reason === 'finished' ? '' : CUT_SHORT[reason];
  if (winners.length > 1) return `+0.00${mark}`;
  const loserDiscs = reason === 'finished' ? Math.min(...scores) : 0;
  return `${winners[0] === 0 ? '+' : '-'}${64 - 2 * loserDiscs}.00${mark}`;
}
