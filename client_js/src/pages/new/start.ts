import { navigate } from '../../app/router';
import { stopSeeking } from '../../app/seek';
import { post } from '../../net/http';
import { token } from '../../net/identity';
import { connection, playerName } from '../../net/session';
import { toastError } from '../../ui/notices';
import type { Create, Ok } from '../../wire/protocol';

async function createRoom(create: Create): Promise<Pick<Ok, 'room'>> {
  if (!create.record) return connection.request(create);
  // A record may be too long for a frame. A new visitor has a token once the socket answers.
  await connection.request({ type: 'ping' });
  const body = { token: token.value, name: playerName.value || null, create };
  return post('api/rooms', JSON.stringify(body));
}

/** Makes a room, seats a computer player for each of `botLevels`, and goes there. */
export async function startGame(create: Omit<Create, 'type'>, botLevels: number[] = []) {
  const { room } = await createRoom({ type: 'create', ...create });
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
