import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { letterOf } from '../../ui/events';
import { useGrid } from '../../ui/grid';
import { isolated } from '../../ui/names';
import { playSound } from '../../ui/sound';
import type { Event, Options, View } from '../../wire/reversi';
import type { BoardProps } from '../module';
import { Advised, Art, FLIP_STAGGER_MS, INSET, VIEW_BOX } from './art';
import { count, enclosed, MARKS, SQUARES } from './squares';
import { squareLabel, whyNot, wouldTurn } from './words';

const indexOf = (name: string) => SQUARES.indexOf(name);

export function Board(props: BoardProps<View, Event, Options>) {
  const { view, last, ply, animate, names, canMove, pending, live } = props;
  const board = view.board.join('');
  const seat = props.seat ?? 0;
  const open = canMove ? props.legal.map(indexOf) : [];
  const runs = last?.events.flatMap((event) => (event.type === 'flip' ? event.runs : [])) ?? [];
  const passed = last?.events.find((event) => event.type === 'pass');
  const [pointed, setPointed] = useState(-1);
  const grid = useGrid(8, 8, [3, 2]);

  const heard = useRef(ply);
  useLayoutEffect(() => {
    const follows = ply === heard.current + 1;
    heard.current = ply;
    if (!follows || !(animate || live) || document.hidden) return;
    playSound('place');
    const longest = animate ? Math.max(...runs.map(({ length }) => length)) : 0;
    for (let n = 0; n < longest; n++) {
      playSound('tick', { pitch: 1 + n * 0.07, delay: 0.35 + (n * FLIP_STAGGER_MS) / 1000 });
    }
    if (passed) playSound('notice', { delay: 0.6 });
  }, [ply]);

  function choose(square: number, name: string): void {
    if (open.includes(square)) {
      props.play(name);
    } else if (canMove) {
      props.announce(whyNot(name, board[square] === '.', props.legal));
      playSound('refuse');
    }
  }

  return (
    <div class="reversi-frame">
      <fieldset class="reversi" aria-label={t`Board`}>
        <svg viewBox={VIEW_BOX} aria-hidden="true">
          <Art
            board={board}
            last={
              last
                ? { square: indexOf(last.move), runs: runs.map((run) => run.map(indexOf)) }
                : undefined
            }
            animate={animate}
            seat={seat}
            open={open}
            considered={open.includes(pointed) ? pointed : undefined}
            sent={pending ? indexOf(pending) : undefined}
          />
          {props.advice && <Advised advice={props.advice} />}
        </svg>
        <div class="reversi-squares" style={{ inset: INSET }}>
          {SQUARES.map((name, square) => {
            const cell = grid.cell(square % 8, square >> 3);
            const playable = open.includes(square);
            const turns = playable && wouldTurn(enclosed(board, square, seat).length);
            return (
              <button
                key={name}
                type="button"
                {...cell}
                aria-label={squareLabel(name, MARKS.indexOf(board.charAt(square)))}
                aria-description={
                  turns ||
                  (name === last?.move ? t({ message: 'Last move', context: 'square' }) : undefined)
                }
                aria-disabled={!playable}
                onClick={() => choose(square, name)}
                onPointerEnter={() => setPointed(square)}
                onPointerLeave={() => setPointed(-1)}
                onFocus={({ currentTarget }) => {
                  cell.onFocus();
                  if (currentTarget.matches(':focus-visible')) setPointed(square);
                }}
                onBlur={() => setPointed(-1)}
                onKeyDown={(event) => {
                  cell.onKeyDown(event);
                  if (letterOf(event) !== 'n' || event.ctrlKey || event.metaKey) return;
                  const next = open.find((other) => other > square) ?? open[0];
                  if (next !== undefined) grid.focus(next % 8, next >> 3);
                }}
              >
                {playable && props.mark?.(name)}
              </button>
            );
          })}
        </div>
        {passed && (
          <p key={ply} class="reversi-pass reading" aria-hidden="true">
            {t`${{ name: isolated(names[passed.seat] ?? '') }} has no move and must pass`}
          </p>
        )}
      </fieldset>
      <Balance board={board} />
    </div>
  );
}

function Balance({ board }: { board: string }) {
  const [black = 0, white = 0] = count(board);
  return (
    <div class="reversi-balance" role="img" aria-label={t`Black ${black}, white ${white}`}>
      <span style={{ flexGrow: black }}>{black}</span>
      <span style={{ flexGrow: white }}>{white}</span>
    </div>
  );
}
