import { navigate } from '../../app/router';
import { stopSeeking } from '../../app/seek';
import { connection } from '../../net/session';
import { toastError } from '../../ui/notices';
import type { Create } from '../../wire/protocol';

/** Makes a room, seats a computer player for each of `botLevels`, and goes there. */
export async function startGame(create: Omit<Create, 'type'>, botLevels: number[] = []) {
  const { room } = await connection.request({ type: 'create', ...create });
  if (!room) return;
  // A game that keeps nobody waiting can pass the time until an opponent is found.
  if (create.clock || !(create.local || create.seats === 1 || botLevels.length)) stopSeeking();
  try {
    for (const level of botLevels) await connection.request({ type: 'add_bot', room, level });
  } catch (error) {
    // The room exists, and its free seats can be filled from there.
    toastError(error);
  }
  navigate(`r/${room}`);
}
