import { t } from '@lingui/core/macro';
import { useRef } from 'preact/hooks';
import { useGrid } from '../../ui/grid';
import type { BoardPosition, View } from '../../wire/reversi';
import type { Editor, EditorBoardProps } from '../editor';
import { Art, INSET, VIEW_BOX } from './art';
import { positionLine, USUAL } from './downloads';
import { EvenOpening } from './even-opening';
import { count, MARKS, SQUARES } from './squares';
import { squareLabel } from './words';

const rowsOf = (board: string) => board.match(/.{8}/g) ?? [];

function Board({ position, brush, onChange }: EditorBoardProps<BoardPosition>) {
  const grid = useGrid(8, 8, [3, 3]);
  // A quick stroke crosses several squares before the board is drawn again.
  const marks = useRef<string[]>([]);
  marks.current = [...position.board.join('')];
  const board = marks.current.join('');
  /** What the mouse is laying down, while its button is held. */
  const stroke = useRef<string | null>(null);

  /** A disc of the brush's own colour is taken off. */
  const markFor = (square: number) => (board[square] !== MARKS[brush] && MARKS[brush]) || '.';
  function put(square: number, mark: string): void {
    marks.current[square] = mark;
    onChange({ ...position, board: rowsOf(marks.current.join('')) });
  }
  return (
    <div class="reversi-frame">
      <fieldset class="reversi" aria-label={t`Board`}>
        <svg viewBox={VIEW_BOX} aria-hidden="true">
          <Art board={board} />
        </svg>
        <div class="reversi-squares" style={{ inset: INSET }}>
          {SQUARES.map((name, square) => (
            <button
              key={name}
              type="button"
              {...grid.cell(square % 8, square >> 3)}
              aria-label={squareLabel(name, MARKS.indexOf(board.charAt(square)))}
              aria-disabled={false}
              onPointerDown={({ pointerType, button }) => {
                stroke.current = pointerType === 'mouse' && !button ? markFor(square) : null;
                if (stroke.current) put(square, stroke.current);
              }}
              onPointerEnter={({ buttons }) => {
                if (buttons !== 1) stroke.current = null;
                if (stroke.current) put(square, stroke.current);
              }}
              onClick={({ detail }) => (stroke.current && detail) || put(square, markFor(square))}
            />
          ))}
        </div>
      </fieldset>
    </div>
  );
}

export default {
  Board,
  brushes: () => [
    t({ message: 'Black', context: 'reversi' }),
    t({ message: 'White', context: 'reversi' }),
    t({ message: 'Empty', context: 'what a click does' }),
  ],
  Tools: ({ onChange }) => (
    <div class="row">
      <EvenOpening onDrawn={(position) => onChange({ position })} />
    </div>
  ),
  positionOf: ({ board }, turn) => ({ board, turn }),
  usual: () => USUAL,
  cleared: ({ turn }) => ({ board: rowsOf('.'.repeat(64)), turn }),
  describe({ board }) {
    const [black = 0, white = 0] = count(board.join(''));
    return t`Black ${black}, white ${white}`;
  },
  write: (position) => positionLine({ position }),
} satisfies Editor<View, BoardPosition>;
