import { t } from '@lingui/core/macro';
import { effect, untracked } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Missing } from '../../app/missing';
import { loadGame } from '../../games/catalog';
import { withWords } from '../../i18n/language';
import { get } from '../../net/http';
import { Room } from '../../net/room';
import { connection } from '../../net/session';
import { Timeline } from '../../net/timeline';
import { Loading, useLoaded } from '../../ui/lazy';
import { toastError } from '../../ui/notices';
import { playSound } from '../../ui/sound';
import { RoomTable } from './room-table';
import type { LoadedRoom } from './scene';

/** A timeline that keeps step with a room, and the function that ends this. */
function follow(room: Room): [Timeline, () => void] {
  const timeline = new Timeline((query) => get(`api/rooms/${room.id}/replay?${query}`));
  let known = { history: '', secrets: '' };
  const stop = effect(() => {
    const state = room.state.value;
    if (!state) return;
    const history = `${state.rewinds} ${room.setbacks.value}`;
    // A game's end reveals its secrets, and a shared screen hides them as it changes hands.
    const secrets = `${state.status === 'over'} ${state.local && state.viewer}`;
    untracked(() => {
      if (history !== known.history) timeline.cursor.value = null;
      if (history !== known.history || secrets !== known.secrets) timeline.forget();
      timeline.reach(state.ply, state.last);
    });
    known = { history, secrets };
  });
  return [timeline, stop];
}

function onRefusedMove(error: Error): void {
  playSound('refuse');
  toastError(error);
}

/** Opens a room, with all that drawing it needs. `problem` says why there is no such room. */
export function useRoom(id: string): { loaded?: LoadedRoom; problem?: string; error?: string } {
  const room = useMemo(() => Room.open(connection, id, onRefusedMove), [id]);
  const [timeline, stopFollowing] = useMemo(() => follow(room), [room]);
  useLayoutEffect(
    () => () => {
      stopFollowing();
      timeline.forget();
      room.close();
    },
    [room],
  );

  const state = room.state.value;
  const { value: game, error } = useLoaded(async () => state && loadGame(state.game), state?.game);
  const { value: rated } = useLoaded(
    async () => (state?.rated ? withWords(import('./rated')) : undefined),
    state?.rated,
  );
  const { value: tournament } = useLoaded(
    async () => (state?.tournament ? withWords(import('../tournament/in-room')) : undefined),
    state?.tournament,
  );
  if (room.problem.value) return { problem: room.problem.value.message };
  const options = timeline.options.value;
  if (!state || !game || !options) return { error: error ?? timeline.problem.value?.message };
  return { loaded: { room, state, game, timeline, options, rated, tournament } };
}

export default function RoomPage({ id }: { id: string }) {
  const { loaded, problem, error } = useRoom(id);
  if (problem) return <Missing title={t`This room isn’t available`} text={problem} />;
  return loaded ? <RoomTable {...loaded} /> : <Loading error={error} />;
}
