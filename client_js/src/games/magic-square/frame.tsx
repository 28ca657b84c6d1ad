// The wooden frame: squares, their names along two edges, and the sums along the others.
import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { classes } from '../../ui/button';
import { squareName, upTo } from '../squares';
import { type Line, linesOf, type Pieces, sumOf } from './pieces';
import './frame.css';

export function Tile(props: { piece: number; class?: string | false }) {
  return (
    <span class={classes('magic-tile', props.class)} data-piece={props.piece}>
      {props.piece}
    </span>
  );
}

function sumLabel(line: string, sum: number, state: string, target: number): string {
  if (state === 'right') return t`${line}: ${sum}, right`;
  return state === 'wrong' ? t`${line}: ${sum}, not ${target}` : t`${line}: ${sum} so far`;
}

interface Props {
  size: number;
  lowest: number;
  target: number;
  pieces: Pieces;
  /** The sums of the lines through this square stand out. */
  focus?: string | null;
  /** Draws one square. `down` counts rows from the top. */
  children(square: string, x: number, down: number): ComponentChildren;
}

export function Frame({ size, lowest, target, pieces, focus, children }: Props) {
  const { rows, columns, rising, falling } = linesOf(size);
  const longest = (...numbers: number[]) => Math.max(...numbers.map((n) => String(n).length));
  const highest = lowest + size * size - 1;
  const sumDigits = longest(lowest * size, highest * size);
  const upright = size * sumDigits > 48;

  function sum(line: Line, place: string) {
    const { sum, state } = sumOf(line, pieces, target);
    return (
      <span
        key={line.name}
        class={classes(
          'magic-sum',
          place,
          state,
          !!focus && line.squares.includes(focus) && 'near',
        )}
        role="img"
        aria-label={sumLabel(line.name, sum, state, target)}
      >
        {sum}
      </span>
    );
  }

  return (
    <div
      class={classes('magic-frame unmirrored', upright && 'upright')}
      style={{ '--size': size, '--digits': longest(lowest, highest), '--sum-digits': sumDigits }}
    >
      <div class="magic-letters" aria-hidden="true">
        {upTo(size).map((x) => (
          <span key={x}>{squareName(x, 0)[0]}</span>
        ))}
      </div>
      <div class="magic-numbers" aria-hidden="true">
        {upTo(size).map((down) => (
          <span key={down}>{size - down}</span>
        ))}
      </div>
      <div class="magic-squares">
        {upTo(size).map((down) =>
          upTo(size).map((x) => children(squareName(x, size - 1 - down), x, down)),
        )}
      </div>
      <div class="magic-rows">{rows.toReversed().map((line) => sum(line, 'row-sum'))}</div>
      <div class="magic-columns">{columns.map((line) => sum(line, 'column-sum'))}</div>
      {sum(rising, 'rising')}
      {sum(falling, 'falling')}
    </div>
  );
}
