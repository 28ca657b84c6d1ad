import { plural, t } from '@lingui/core/macro';
import { useRef, useState } from 'preact/hooks';
import { formatList, sentences } from '../../i18n/formats';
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
    const count = view.moves;
    return sentences(
      plural(count, { one: 'Solved in # move.', other: 'Solved in # moves.' }),
      count === FEWEST_MOVES ? t`Nobody can do better!` : t`Can you do it in fewer?`,
    );
  }
  if (!live || result || seat === null) return '';
  if (chain.length > 1) return t`Jump on, or end the move here.`;
  return chain.length ? t`Choose where it lands.` : t`Pick an almond. Leave just one, on the star.`;
}

/** The figure stands out, wherever the language puts it. */
function MoveCount({ count }: { count: number }) {
  const text = t({
    message: plural(count, { one: '# move', other: '# moves' }),
    context: 'counter',
  });
  return <>{text.split(/(\d+)/).map((part, at) => (at % 2 ? <b key={at}>{part}</b> : part))}</>;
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
    props.announce(chain.length > 1 ? t`Back on ${{ square: chain.at(-2) ?? '' }}.` : t`Put down.`);
  }

  function extend(longer: string[]): void {
    setDraft({ position, chain: longer, fresh: true });
    const landings = onward(legal, longer);
    const square = jumpedOver(longer).at(-1);
    const squares = formatList(landings, 'disjunction');
    if (longer.length === 1) playSound('tick');
    if (landings.length)
      props.announce(sentences(square && t`Took ${square}.`, t`It can jump to ${squares}.`));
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
    return rest.length > 1 ? t`Try ${{ jumps: rest.join(' → ') }}.` : t`End the move here.`;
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
            aria-label={t`Board`}
            style={{ inset: `${(100 * RIM) / SIDE}%` }}
          >
            {upTo(SIZE * SIZE).map((at) => {
              const [x, down] = [at % SIZE, Math.floor(at / SIZE)];
              const square = squareName(x, SIZE - 1 - down);
              const landing = held !== undefined && next.includes(square);
              const open = landing || pickable.includes(square) || (canMove && square === held);
              let label = almonds.includes(square) ? t`${square}, almond` : t`${square}, empty`;
              if (landing) label = t`${square}, empty, jump here`;
              else if (midMove && open) label = t`${square}, almond, end the move`;
              return (
                <button
                  key={square}
                  type="button"
                  class={classes(landing && 'landing')}
                  aria-label={label}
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
      <div class="puzzle-side reading">
        <div class="almonds-tally">
          <p>
            <MoveCount count={view.moves} />{' '}
            <span class="soft">{t`best possible ${{ fewest: FEWEST_MOVES }}`}</span>
          </p>
          {midMove && (
            <Button kind="primary" small icon="check" onClick={() => send(chain)}>
              {t`End move`}
            </Button>
          )}
        </div>
        <HintNote
          hints={followsHint ? hints : { ...hints, shown: null }}
          stuck={view.stuck && t`Stuck: no almond can jump. Undo, or restart.`}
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
