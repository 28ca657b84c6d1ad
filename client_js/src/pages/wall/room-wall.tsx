import { t } from '@lingui/core/macro';
import { Missing } from '../../app/missing';
import { redirect, useTitle } from '../../app/router';
import { useChange } from '../../ui/change';
import { Loading } from '../../ui/lazy';
import { useRoom } from '../room/room';
import type { LoadedRoom } from '../room/scene';
import { clockName } from '../words';
import { Wall } from './wall';
import { WallGame } from './wall-board';

function Shown(loaded: LoadedRoom) {
  const { room, state, game } = loaded;
  useTitle(game.name);
  useChange(state.rematch, () => state.rematch && redirect(`r/${state.rematch}/wall`));
  const heading = (
    <div class="wall-title">
      <h1>{game.name}</h1>
      <p class="soft">{state.clock && clockName(state.clock)}</p>
    </div>
  );
  return (
    <Wall heading={heading} back={`r/${room.id}`}>
      <div class="wall-boards" data-count={1}>
        <WallGame {...loaded} />
      </div>
    </Wall>
  );
}

export default function RoomWall({ id }: { id: string }) {
  const { loaded, problem, error } = useRoom(id);
  if (problem) return <Missing title={t`This room isn’t available`} text={problem} />;
  return loaded ? <Shown {...loaded} /> : <Loading error={error} />;
}
