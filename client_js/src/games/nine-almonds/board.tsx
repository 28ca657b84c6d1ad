import { useRef, useState } from 'preact/hooks';
import { Button, classes } from '../../ui/button';
import { isTyping, useWindowEvent } from '../../ui/events';
import { useGrid } from '../../ui/grid';
import { HintNote, PuzzleBar, useHints } from '../../ui/puzzle';
import { playSound } from '../../ui/sound';
import type { Event, View } from '../../wire/nine-almonds';
import type { BoardProps } from '../module';
import { squareName, upTo } from '../squares';
import { Almonds, type Motion } from './almonds';
import { Inlay, PATH_COLOUR, Path, RIM, SIDE } from './art';
import { afterChain, almondsOf, FEWEST_MOVES, jumpedOver, onward, SIZE } from './chain';
import { hintWithin } from './solver';
import './board.css';

type Props = BoardProps<View, Event>;

/** The chain that is being built, which belongs to one position. */
interface Draft {
  position: string;
  chain: string[];
  /** Its last jump was just made, and not returned to. */
  fresh: boolean;
}

function advice({ view, result, live, seat }: Props, chain: string[]): string {
  if (result?.winners.length && almondsOf(view.board).length === 1) {
    const rating =
      view.moves === FEWEST_MOVES ? 'Nobody can do better!' : 'Can you do it in fewer?';
    return `Solved in ${view.moves} moves. ${rating}`;
  }
  if (!live || result || seat === null) return '';
  if (chain.length > 1) return 'Jump on, or end the move here.';
  return chain.length ? 'Choose where it lands.' : 'Pick an almond. Leave just one, on the star.';
}

export function Board(props: Props) {
  const { view, last, legal, canMove, pending } = props;
  const position = `${props.ply} ${view.board}`;
  const grid = useGrid(SIZE, SIZE, [2, 2]);
  const [draft, setDraft] = useState<Draft | null>(null);
  if (draft && (draft.position !== position || !(canMove || pending))) setDraft(null);
  const built = useRef('');

  const chain = draft?.position === position ? draft.chain : [];
  const held = chain.at(-1);
  const almonds = afterChain(almondsOf(view.board), chain);
  const next = canMove ? onward(legal, chain) : [];
  const pickable = canMove && chain.length < 2 ? onward(legal, []) : [];
  const midMove = chain.length > 1 && canMove;
  const hint = midMove ? async () => hintWithin(almonds, chain) : props.hint;
  const hints = useHints({ ...props, hint }, position);
  const [askedAt, setAskedAt] = useState('');
  const hinted = hints.shown?.move?.split('-') ?? [];
  const followsHint = hinted.length
    ? chain.every((square, at) => square === hinted[at])
    : askedAt === chain.join();

  let motion: Motion | null = null;
  const [jumps] = last?.events ?? [];
  if (draft?.fresh && chain.length > 1) {
    motion = { key: `${props.ply + 1} ${chain.join('-')}`, chain: chain.slice(-2), undone: false };
  } else if (jumps && props.animate && !draft) {
    const key = `${props.ply} ${last?.move}`;
    // One's own move has been seen, all but the jump that may still be in the air.
    const path = key === built.current ? jumps.path.slice(-2) : jumps.path;
    motion = { key, chain: jumps.undone ? path.toReversed() : path, undone: jumps.undone };
  }

  function send(whole: string[]): void {
    built.current = `${props.ply + 1} ${whole.join('-')}`;
    props.play(whole.join('-'));
  }

  function stepBack(): void {
    setDraft({ position, chain: chain.slice(0, -1), fresh: false });
    props.announce(chain.length > 1 ? `Back on ${chain.at(-2)}.` : 'Put down.');
  }

  function extend(longer: string[]): void {
    setDraft({ position, chain: longer, fresh: true });
    const landings = onward(legal, longer);
    const took = longer.length > 1 ? `Took ${jumpedOver(longer).at(-1)}. ` : '';
    if (longer.length === 1) playSound('tick');
    if (landings.length) props.announce(`${took}It can jump to ${landings.join(' or ')}.`);
    else send(longer);
  }

  function press(square: string): void {
    if (!canMove) return;
    if (square === held) chain.length > 1 ? send(chain) : stepBack();
    else if (next.includes(square)) extend([...chain, square]);
    else if (pickable.includes(square)) extend([square]);
    else playSound('refuse');
  }

  useWindowEvent('keydown', (event) => {
    if (event.key === 'Escape' && held && canMove && !isTyping(event)) stepBack();
  });

  const table = {
    ...props,
    play: (move: string) => (move === 'undo' && midMove ? stepBack() : props.play(move)),
    // Before the first move there is nothing but the chain to start over from.
    restart: props.restart && !props.ply && held ? () => setDraft(null) : props.restart,
  };
  function askHint(): void {
    if (held && !midMove) setDraft({ position, chain: [], fresh: false });
    setAskedAt(midMove ? chain.join() : '');
    hints.ask();
  }
  function tell(move: string): string {
    const rest = move.split('-').slice(Math.max(chain.length - 1, 0));
    return rest.length > 1 ? `Try ${rest.join(' → ')}.` : 'End the move here.';
  }

  return (
    <div class="puzzle">
      <div class="puzzle-stage">
        <div class="almonds-board">
          <svg viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
            <Inlay>
              <g opacity="0.45">
                <Path
                  chain={held ? chain : (!jumps?.undone && jumps?.path) || []}
                  colour="#8a5527"
                />
              </g>
              <Almonds
                almonds={almonds}
                held={held}
                unconfirmed={pending !== null}
                motion={motion}
              />
              {followsHint && (
                <Path chain={hinted.slice(Math.max(chain.length - 1, 0))} colour={PATH_COLOUR} />
              )}
            </Inlay>
          </svg>
          <fieldset
            class="almonds-squares"
            aria-label="Board"
            style={{ inset: `${(100 * RIM) / SIDE}%` }}
          >
            {upTo(SIZE * SIZE).map((at) => {
              const [x, down] = [at % SIZE, Math.floor(at / SIZE)];
              const square = squareName(x, SIZE - 1 - down);
              const landing = held !== undefined && next.includes(square);
              const open = landing || pickable.includes(square) || (canMove && square === held);
              const holds = almonds.includes(square) ? 'almond' : 'empty';
              const offer = landing ? ', jump here' : midMove && open ? ', end the move' : '';
              return (
                <button
                  key={square}
                  type="button"
                  class={classes(landing && 'landing')}
                  aria-label={`${square}, ${holds}${offer}`}
                  aria-pressed={square === held}
                  aria-disabled={!open}
                  onClick={() => press(square)}
                  {...grid.cell(x, down)}
                />
              );
            })}
          </fieldset>
        </div>
      </div>
      <div class="puzzle-side">
        <div class="almonds-tally">
          <p>
            <b>{view.moves}</b> {view.moves === 1 ? 'move' : 'moves'}{' '}
            <span class="soft">best possible {FEWEST_MOVES}</span>
          </p>
          {midMove && (
            <Button kind="primary" small icon="check" onClick={() => send(chain)}>
              End move
            </Button>
          )}
        </div>
        <HintNote
          hints={followsHint ? hints : { ...hints, shown: null }}
          stuck={view.stuck && 'Stuck: no almond can jump. Undo, or restart.'}
          tell={tell}
        >
          {advice(props, chain)}
        </HintNote>
        {props.seat !== null && (
          <PuzzleBar
            table={table}
            canUndo={view.can_undo || midMove}
            canRedo={view.can_redo && !midMove}
            hints={{ ...hints, ask: askHint }}
          />
        )}
      </div>
    </div>
  );
}
