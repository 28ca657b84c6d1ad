// Before play: who sits and who watches, and why.
import { useEffect, useState } from 'preact/hooks';
import { showBanner } from '../../app/banners';
import { connection } from '../../net/session';
import { toastError } from '../../ui/notices';
import { stored } from '../../ui/stored';
import { useChange } from './alerts';
import type { Scene } from './scene';

const ROOMS_KEPT = 50;

type Role = 'guest' | 'watcher';

/** A state doesn't say why a seat came free, so the browser notes what its player had chosen. */
const roles = stored<{ [playerInRoom: string]: Role }>('waiting-rooms', {});

export interface Seating {
  /** The viewer has no seat, and is not to be invited to one. */
  watching: boolean;
  /** The host has sent the viewer away, so they can't sit down again. */
  removed: boolean;
  watch(): void;
  /** Brings the invitation back. */
  stopWatching(): void;
  giveUpSeat(): void;
  showRemoval(): void;
}

export function useSeating({ room, state, seat }: Scene): Seating {
  const key = `${connection.player.value} ${room.id}`;
  const [removed, setRemoved] = useState(false);
  const watching = roles.value[key] === 'watcher';

  function become(role: Role | null): void {
    const others = Object.entries(roles.peek()).filter(([other]) => other !== key);
    const kept = Object.fromEntries(others.slice(1 - ROOMS_KEPT));
    roles.value = role ? { ...kept, [key]: role } : kept;
  }

  function showRemoval(): void {
    become('watcher');
    setRemoved(true);
    showBanner('The host has removed you from this game, so you are watching.');
  }

  useChange(state.seats.includes(null), (wasFree) => {
    if (wasFree && seat === null && !roles.peek()[key])
      showBanner('Someone else took the last seat, so you are watching.');
  });

  // Also as the page opens, for a guest who was removed while they were elsewhere.
  const isGuest = state.status === 'waiting' && seat !== null && seat !== state.host;
  useEffect(() => {
    if (isGuest) become('guest');
    else if (roles.peek()[key] !== 'guest') return;
    else if (seat === null) showRemoval();
    else become(null);
  }, [isGuest]);

  return {
    watching,
    removed,
    showRemoval,
    watch: () => become('watcher'),
    stopWatching: () => become(null),
    giveUpSeat() {
      become('watcher');
      room.send({ type: 'abort' }).catch((error) => {
        if (room.seat.peek() !== null) become('guest');
        toastError(error);
      });
    },
  };
}
