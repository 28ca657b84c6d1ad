// Othello PGN, the one download that keeps a record's variations and comments.
import type { Line, Record, Result } from '../../wire/protocol';
import { positionLine } from './downloads';

const WIDTH = 79;
const TERMINATIONS: { [reason: string]: string } = {
  timeout: 'time forfeit',
  abandoned: 'abandoned',
};

export function pgn(record: Record): string {
  const { options, players = [], result, event, date } = record;
  const tags = {
    Event: event || 'Parlour',
    Date: date?.replace(/^(\d{4})-(\d\d)-(\d\d)$/, '$1.$2.$3'),
    Black: players[0] || '?',
    White: players[1] || '?',
    Result: score(result),
    Termination: result && TERMINATIONS[result.reason],
    FEN: options.position ? positionLine(options) : '',
  };
  const head = Object.entries(tags).flatMap(([key, value]) =>
    value ? `[${key} "${value.replace(/["\\]/g, '\\$&')}"]\n` : [],
  );
  return `${head.join('')}\n${wrapped([...words(record, 0), tags.Result])}\n`;
}

/** `first` is the number of moves that were played before the line. */
function words({ moves, notes = [] }: Line, first: number): string[] {
  const byPly = new Map(notes.map((note) => [note.ply, note]));
  const written: string[] = [];
  let numbered = true;
  const aside = (...texts: string[]) => {
    written.push(...texts);
    numbered = true;
  };
  const comment = (ply: number) => {
    const text = byPly.get(ply)?.comment;
    // PGN has no way to escape a brace.
    if (text) aside(`{${text.replaceAll('{', '(').replaceAll('}', ')')}}`);
  };
  const variation = (line: Line, ply: number) => aside('(', ...words(line, first + ply), ')');

  comment(0);
  moves.forEach(({ move }, ply) => {
    const at = first + ply;
    const number = `${Math.floor(at / 2) + 1}${at % 2 ? '...' : '.'} `;
    written.push(numbered || at % 2 === 0 ? number + move : move);
    numbered = false;
    comment(ply + 1);
    for (const line of byPly.get(ply)?.variations ?? []) variation(line, ply);
  });
  // A variation stands for the move before it, so one that goes on from the end repeats that move.
  const last = moves.slice(-1);
  for (const line of byPly.get(moves.length)?.variations ?? []) {
    const later = line.notes?.map((note) => ({ ...note, ply: note.ply + last.length }));
    variation({ moves: [...last, ...line.moves], notes: later }, moves.length - last.length);
  }
  return written;
}

/** A comment is never broken, as its own line breaks are part of it. */
function wrapped(all: string[]): string {
  const lines = [];
  let line = '';
  for (const word of all) {
    if (!line || line.endsWith('(') || word === ')') line += word;
    else if (line.length + word.length < WIDTH) line += ` ${word}`;
    else {
      lines.push(line);
      line = word;
    }
  }
  return [...lines, line].join('\n');
}

/** Black's first. By tournament custom the winner gets the empty squares. */
function score(result: Result | null | undefined): string {
  if (!result || result.reason === 'aborted' || !result.winners.length) return '*';
  const finished = result.reason === 'finished';
  if (result.winners.length > 1) return finished ? '32-32' : '1/2-1/2';
  const lost = finished ? Math.min(...result.scores) : 0;
  const won = finished ? 64 - lost : 1;
  return result.winners[0] === 0 ? `${won}-${lost}` : `${lost}-${won}`;
}
