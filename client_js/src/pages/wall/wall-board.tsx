// A live game that can only be looked at.
import { useErrorBoundary, useMemo } from 'preact/hooks';
import { connection } from '../../net/session';
import { classes } from '../../ui/button';
import { Loading } from '../../ui/lazy';
import { Clock } from '../room/clock';
import { useElapsed } from '../room/live-board';
import { useRoom } from '../room/room';
import { type LoadedRoom, type Scene, sceneOf } from '../room/scene';
import { resultWords } from '../room/status';
import { Plate } from '../table/plate';
import { type Position, usePosition } from '../table/position';

const NO_MOVES = new Map();
const nothing = () => {};

function Board({ scene, position }: { scene: Scene; position: Position }) {
  const { state, game, timeline, options } = scene;
  const [error] = useErrorBoundary(console.error);
  const elapsed = useElapsed(state, true);
  if (error) return null;
  return (
    <game.module.Board
      view={position.view}
      options={options}
      last={position.last}
      moves={state.viewer == null ? timeline.moves.value : NO_MOVES}
      ply={position.ply}
      animate={position.animate}
      names={scene.plainNames}
      seat={null}
      nearest={0}
      toMove={position.to_move}
      canMove={false}
      legal={[]}
      pending={null}
      result={(position.ply === state.ply && state.result) || null}
      live
      paused={state.paused}
      timeUp={scene.timeUp}
      noHints
      elapsed={elapsed}
      play={nothing}
      hint={() => new Promise(nothing)}
      restart={null}
      newGame={null}
      announce={nothing}
    />
  );
}

export function WallGame(loaded: LoadedRoom) {
  // Whoever sets up the projector may have a seat, and the wall must not speak to them.
  const scene = { ...sceneOf(loaded), seat: null };
  const { room, state, game, timeline, names } = scene;
  const { ply, last, to_move, view, result, clock } = state;
  const present = useMemo(
    () => ({ ply, last, to_move, view, seat: null }),
    [ply, state.rewinds, state.status, state.paused, room.setbacks.value],
  );
  // Nor show their secrets: a spectator's view is then fetched.
  const position = usePosition(timeline, null, state.viewer == null ? present : undefined);
  const plates = names.map((name, at) => (
    <Plate
      key={at}
      {...{ game, name }}
      seat={at}
      view={position?.view}
      active={to_move.includes(at)}
      won={!!result?.winners.includes(at) && result.winners.length < names.length}
      account={state.local ? null : state.seats[at]}
    >
      {clock && <Clock clock={clock} seat={at} name={name} mine={false} />}
    </Plate>
  ));
  return (
    <div
      class={classes('wall-game', connection.link.value !== 'up' && 'unsure')}
      data-ply={position?.ply}
    >
      <div class="plates">{plates.slice(1)}</div>
      <div class="wall-centre">
        <div class="table-board" inert>
          {position?.view != null && <Board {...{ scene, position }} />}
        </div>
        {result && <p class="wall-result card">{resultWords(scene, result)[0]}</p>}
      </div>
      <div class="plates">{plates[0]}</div>
    </div>
  );
}

export function WallBoard({ id }: { id: string }) {
  const { loaded, problem, error } = useRoom(id);
  return loaded ? <WallGame {...loaded} /> : <Loading error={problem ?? error} />;
}
