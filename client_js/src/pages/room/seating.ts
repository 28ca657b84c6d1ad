// Before play: who sits and who watches, and why.
import { t } from '@lingui/core/macro';
import { useEffect } from 'preact/hooks';
import { showBanner } from '../../app/banners';
import { connection } from '../../net/session';
import { useChange } from '../../ui/change';
import { toastError } from '../../ui/notices';
import { storedByRoom } from '../../ui/stored';
import type { Scene } from './scene';

/** By player and room: those who chose to watch, and are not to be invited again. */
const choices = storedByRoom<'watcher'>('waiting-rooms');

export interface Seating {
  /** The viewer has no seat, and is not to be invited to one. */
  watching: boolean;
  /** The viewer can't sit down: the host has sent them away, or the seat is kept for another. */
  barred: boolean;
  watch(): void;
  /** Brings the invitation back. */
  stopWatching(): void;
  giveUpSeat(): void;
}

export function useSeating({ room, state, seat }: Scene): Seating {
  const player = connection.player.value ?? '';
  const key = `${player} ${room.id}`;
  const removed = !!state.removed?.includes(player);
  const barred = removed || (!!state.invited && state.invited.player !== player);
  const watching = barred || choices.get(key) === 'watcher';
  const watch = () => choices.set(key, 'watcher');
  const stopWatching = () => choices.set(key, null);

  useChange(state.seats.includes(null), (wasFree) => {
    if (wasFree && seat === null && !watching)
      showBanner(() => t`Someone else took the last seat, so you are watching.`);
  });

  // Also as the page opens, for a guest who was removed while they were elsewhere.
  useEffect(() => {
    if (removed && !state.result)
      showBanner(() => t`The host has removed you from this game, so you are watching.`);
  }, [removed]);

  function giveUpSeat(): void {
    watch();
    // Unlike `abort`, this is refused if the game has just begun.
    room.send({ type: 'remove_guest', player }).catch((error) => {
      stopWatching();
      toastError(error);
    });
  }

  return { watching, barred, watch, stopWatching, giveUpSeat };
}
