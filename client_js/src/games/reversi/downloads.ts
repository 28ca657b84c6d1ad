// The formats that other Reversi programs read.
import type { Record, Result } from '../../wire/protocol';

const START = '8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *';
const SIDES = ['B', 'W'];
const CUT_SHORT = { resigned: ':r', abandoned: ':r', timeout: ':t', agreed: ':s' };

export function transcript({ moves }: Record): string {
  return `${moves.map(({ move }) => move).join('')}\n`;
}

export function ggf({ moves, players = [], result, event, date, clock }: Record): string {
  // GGF has no way to escape the marks that end a value, or that begin or end a game.
  const field = (key: string, value = '') =>
    `${key}[${value.replace(/[[\]\\]/g, '|').replace(/(?<=\();|;(?=\))/g, ':')}]`;
  const played = moves.map(({ seat, move }, n) => {
    const pass = moves[n - 1]?.seat === seat ? `${SIDES[1 - seat]}[pass]` : '';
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
    field('BO', START),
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
