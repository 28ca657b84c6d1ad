import { t } from '@lingui/core/macro';
import { useMemo, useRef } from 'preact/hooks';
import type { Options } from '../../games/catalog';
import type { Advice } from '../../games/module';
import { translated } from '../../i18n/phrases';
import { connection } from '../../net/session';
import { confirm } from '../../ui/dialog';
import { isTyping, useWindowEvent } from '../../ui/events';
import { isTooEarly, swallow, useInputGuard } from '../../ui/input-guard';
import { announce, toastError } from '../../ui/notices';
import { startGame } from '../new/start';
import type { Position } from '../table/position';
import { startOver } from './actions';
import type { Scene } from './scene';

async function newGame({ state, game }: Scene, options: Options): Promise<void> {
  const question = {
    title: t`Start a new game?`,
    text: t`This one isn’t finished. You can come back to it from “My games”.`,
    action: t`New game`,
  };
  if (state.status === 'playing' && state.ply && !(await confirm(question))) return;
  await startGame({ game: game.id, options, seats: state.seats.length, local: state.local });
}

/** On a shared screen, a number key that is pressed twice would also move for the next player. */
function NumberKeyGuard({ seat }: { seat: number | null }) {
  const guard = useInputGuard(seat);
  const latest = useRef({ key: '', seat });
  const onKey = (event: KeyboardEvent) => {
    if (!/^\d$/.test(event.key) || isTyping(event)) return;
    const again = event.key === latest.current.key && seat !== latest.current.seat;
    if (again && isTooEarly(event, guard['data-seen-at'] ?? null)) swallow(event);
    else latest.current = { key: event.key, seat };
  };
  useWindowEvent('keydown', onKey, true);
  return <span hidden {...guard} />;
}

/** A board's `elapsed`. */
export function useElapsed(state: Scene['state'], live: boolean) {
  // A pause that came after the latest move is no part of the time until that move.
  const pausedBeforeMove = useMemo(() => state.paused_for ?? 0, [state.moved]);
  return () => {
    const { started, moved, ended_at, paused_at, paused_for = 0 } = state;
    if (!live || started == null || moved == null) return null;
    const now = ended_at ?? paused_at ?? Math.max(connection.time.now(), moved);
    const toLastMove = Math.max(0, moved - started - pausedBeforeMove);
    return { toLastMove, toNow: now - started - paused_for };
  };
}

interface Props {
  scene: Scene;
  position: Position;
  nearest: number;
  live: boolean;
  advice?: Advice;
}

export function LiveBoard({ scene, position, nearest, live, advice }: Props) {
  const { room, state, game, timeline, options, names, seat, alone, myTurn, allows } = scene;
  const pending = room.pending.value;
  // While a game has secrets, its earlier positions are shown as a spectator saw them.
  const seenFrom = position.seat ?? (state.viewer == null ? seat : null);
  const elapsed = useElapsed(state, live);
  const present = position.ply === state.ply;
  // A second click would make a second room.
  const isStarting = useRef(false);
  async function startAnother(options: Options): Promise<void> {
    if (isStarting.current) return;
    isStarting.current = true;
    await newGame(scene, options).catch(toastError);
    isStarting.current = false;
  }
  const hint = async () =>
    translated({
      move: null,
      message: t`There is no hint here.`,
      ...(await room.send({ type: 'hint' })).hint,
    });
  return (
    <>
      {alone && names.length > 1 && <NumberKeyGuard seat={seat} />}
      <game.module.Board
        view={position.view}
        options={options}
        last={position.last}
        moves={timeline.moves.value}
        ply={position.ply}
        animate={position.animate}
        names={scene.plainNames}
        seat={seenFrom}
        nearest={nearest}
        toMove={position.to_move}
        canMove={live && myTurn && !pending}
        legal={(live && myTurn && state.legal) || []}
        pending={(live && pending?.move) || null}
        result={(present && state.result) || null}
        advice={advice}
        live={live}
        paused={state.paused}
        timeUp={present ? scene.timeUp : []}
        hintsTaken={state.seats.map((taken) => taken?.hints ?? 0)}
        noHints={!allows('hints')}
        elapsed={elapsed}
        play={(move) => room.play(move)}
        hint={hint}
        restart={alone && allows('takebacks') ? () => void startOver(scene) : null}
        newGame={alone ? startAnother : null}
        announce={announce}
      />
    </>
  );
}
