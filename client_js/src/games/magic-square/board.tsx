import { t } from '@lingui/core/macro';
import { useRef, useState } from 'preact/hooks';
import { sentences } from '../../i18n/formats';
import { classes } from '../../ui/button';
import { useWindowEvent } from '../../ui/events';
import { useGrid } from '../../ui/grid';
import { toast } from '../../ui/notices';
import { HintNote, PuzzleBar, useHints } from '../../ui/puzzle';
import { playSound } from '../../ui/sound';
import type { Event, View } from '../../wire/magic-square';
import type { BoardProps } from '../module';
import { squareAt, upTo } from '../squares';
import { type Drag, useDrag } from './drag';
import { Entry, useTyping } from './entry';
import { useFlights } from './flight';
import { Frame, Tile } from './frame';
import { afterMoves, linesOf, moveToPut, piecesOf, readMove, sumOf } from './pieces';
import { useMoveQueue } from './queue';
import { Tray } from './tray';
import { numeral } from './words';
import './board.css';

type Props = BoardProps<View, Event>;

/** A square, or a piece in the tray. */
type Chosen = string | number | null;

function advice(view: View, open: boolean, chosen: Chosen): string {
  const target = numeral(view.target);
  if (!view.pieces.length) return t`Magic! Every line makes ${target}.`;
  if (view.board.length === 2) return t`Size 2 has no solution. Try, and you will see why.`;
  const next =
    typeof chosen === 'number'
      ? t`Choose a square for ${{ piece: numeral(chosen) }}.`
      : t`Drag a piece, or pick a square and type.`;
  return sentences(t`Every line must make ${target}.`, open && next);
}

function tellHint(move: string): string {
  const [square = '', piece] = readMove(move) ?? [];
  return typeof piece === 'number'
    ? t`Try ${{ piece: numeral(piece) }} on ${square}.`
    : t`Try lifting the piece on ${square}.`;
}

function squareLabel(square: string, piece?: number, hint?: number | null, typed?: string): string {
  if (piece === undefined) {
    if (typed) return t`${square}, empty, typing ${typed}`;
    return typeof hint === 'number' ? t`${square}, empty, hint ${hint}` : t`${square}, empty`;
  }
  if (typed) return t`${square}, ${piece}, typing ${typed}`;
  return typeof hint === 'number' ? t`${square}, ${piece}, hint ${hint}` : t`${square}, ${piece}`;
}

export function Board(props: Props) {
  const { view } = props;
  const size = view.board.length;
  const confirmed = piecesOf(view.board);
  const lowest = Math.min(...view.pieces, ...confirmed.values());
  const all = upTo(size * size).map((rank) => lowest + rank);
  const highest = lowest + all.length - 1;

  const open = props.canMove || (props.live && props.pending !== null);
  const { unconfirmed, send } = useMoveQueue(props, open);
  const pieces = afterMoves(confirmed, props.live ? unconfirmed : []);
  const used = new Set(pieces.values());
  const hints = useHints(props, `${[...pieces]}`);
  const [hintedSquare, hintedPiece = null] = readMove(hints.shown?.move ?? '') ?? [];
  const [picked, setChosen] = useState<Chosen>(null);
  const chosen = open && !(typeof picked === 'number' && used.has(picked)) ? picked : null;
  const [near, setNear] = useState<string | null>(null);

  const root = useRef<HTMLDivElement>(null);
  const dropped = useRef<number | null>(null);
  const grid = useGrid(size, size);
  useFlights(root, pieces, props.animate || unconfirmed.length > 0, dropped);

  function focusSquare(square: string): void {
    const [x, y] = squareAt(square);
    grid.focus(x, size - 1 - y);
  }

  function put(piece: number, square: string | null): void {
    setChosen(null);
    if (!open) return;
    const move = moveToPut(pieces, piece, square);
    if (move) send(move);
    if (!square || !move) return;
    const after = afterMoves(pieces, [move]);
    const through = Object.values(linesOf(size))
      .flat()
      .filter((line) => line.squares.includes(square));
    const sums = through.map((line) => ({ ...line, ...sumOf(line, after, view.target) }));
    props.announce(sentences(...sums.map(({ name: line, sum }) => t`${line}: ${sum}.`)));
    if (sums.some(({ state }) => state === 'right')) playSound('good', { delay: 0.15 });
  }

  function lift(square: string): void {
    const piece = pieces.get(square);
    if (piece !== undefined) put(piece, null);
  }

  /** The control that was used is about to go, so the focus returns to the board. */
  function fill(square: string, piece: number | null): void {
    piece === null ? lift(square) : put(piece, square);
    focusSquare(square);
  }

  function pressSquare(square: string): void {
    const held = typeof chosen === 'string' ? pieces.get(chosen) : chosen;
    if (square === chosen) setChosen(null);
    else if (typeof held === 'number') put(held, square);
    else if (square === hintedSquare && hintedPiece !== null) put(hintedPiece, square);
    else setChosen(square);
  }

  function pressPiece(piece: number): void {
    if (typeof chosen === 'string') fill(chosen, piece);
    else setChosen(piece === chosen ? null : piece);
  }

  const { drag, handle } = useDrag((piece, square) => {
    dropped.current = piece;
    put(piece, square);
  });
  const refuse = () =>
    toast(
      t`The pieces run from ${{ lowest: numeral(lowest) }} to ${{ highest: numeral(highest) }}.`,
    );
  const { typed, key, leave } = useTyping({ all, put, lift, refuse });
  useWindowEvent('keydown', (event) => event.key === 'Escape' && setChosen(null));

  function drawSquare(square: string, x: number, down: number) {
    const piece = pieces.get(square);
    const cell = grid.cell(x, down);
    let tile = piece !== undefined && (
      <Tile
        key={piece}
        piece={piece}
        class={(piece === drag?.piece || piece !== confirmed.get(square)) && 'faint'}
      />
    );
    const hint = square === hintedSquare ? hintedPiece : null;
    const typing = typed?.square === square ? typed.text : undefined;
    const ghost = typing ?? hint;
    if (ghost !== null) tile = <span class="magic-tile ghost">{ghost}</span>;
    return (
      <button
        key={square}
        type="button"
        class={classes(
          'magic-square',
          square === drag?.over && 'over',
          open && piece !== undefined && 'loose',
        )}
        style={{ '--wave': x + down }}
        data-square={square}
        aria-label={squareLabel(square, piece, hint, typing)}
        aria-pressed={square === chosen}
        aria-disabled={!open}
        {...cell}
        {...(open && handle(piece, () => pressSquare(square)))}
        onFocus={() => {
          cell.onFocus();
          setNear(square);
        }}
        onBlur={() => {
          leave();
          setNear(null);
        }}
        onKeyDown={(event) => {
          if (open) key(event, square);
          if (!event.defaultPrevented) cell.onKeyDown(event);
        }}
      >
        {tile}
      </button>
    );
  }

  const solved = !view.pieces.length && !view.stuck;
  const focus = drag?.over ?? (typeof chosen === 'string' ? chosen : near);
  const entry = typeof chosen === 'string' && (
    <Entry
      key={chosen}
      square={chosen}
      lowest={lowest}
      highest={highest}
      put={(piece) => fill(chosen, piece)}
      lift={pieces.has(chosen) ? () => fill(chosen, null) : null}
    />
  );
  function askHint(): void {
    setChosen(null);
    hints.ask();
  }

  return (
    <div ref={root} class={classes('puzzle magic', solved && 'solved')} style={{ '--size': size }}>
      <div class="puzzle-stage">
        <Frame
          size={size}
          lowest={lowest}
          target={view.target}
          pieces={pieces}
          focus={solved ? null : focus}
        >
          {drawSquare}
        </Frame>
      </div>
      <div class="puzzle-side reading">
        <Tray
          all={all}
          unused={all.filter((piece) => !used.has(piece))}
          open={open}
          chosen={typeof chosen === 'number' ? chosen : null}
          hinted={hintedPiece}
          dragged={drag?.piece}
          handle={handle}
          onPress={pressPiece}
        />
        <div class="magic-advice">
          <HintNote
            hints={entry ? { ...hints, shown: null } : hints}
            stuck={
              view.stuck &&
              !entry &&
              t`Stuck: the board is full, but not magic. Swap pieces, or undo.`
            }
            tell={tellHint}
          >
            {entry ? t`Target ${{ target: numeral(view.target) }}` : advice(view, open, chosen)}
          </HintNote>
          {entry}
        </div>
        {props.seat !== null && (
          <PuzzleBar
            table={props}
            canUndo={view.can_undo}
            canRedo={view.can_redo}
            hints={{ ...hints, ask: askHint }}
          />
        )}
      </div>
      {drag && <Carried drag={drag} within={root.current} />}
    </div>
  );
}

function Carried({ drag, within }: { drag: Drag; within: HTMLElement | null }) {
  const { left = 0, top = 0 } = within?.getBoundingClientRect() ?? {};
  const [x, y] = [drag.x - left, drag.y - top];
  return (
    <span
      class="magic-carried"
      style={{ left: `${x}px`, top: `${y}px`, '--digits': `${drag.piece}`.length }}
    >
      <span class="magic-tile">{drag.piece}</span>
    </span>
  );
}
