import type { Without } from '../../net/room';
import { connection } from '../../net/session';
import { toastError } from '../../ui/notices';
import type { Request } from '../../wire/protocol';
import type { Tournament } from './follow';

type TournamentRequest = Without<Extract<Request, { tournament: string }>, 'tournament'>;

export async function send({ tournament }: Tournament, request: TournamentRequest): Promise<void> {
  await connection.request({ ...request, tournament });
}

/** Sends a request, and shows why if it is refused. */
export function act(tournament: Tournament, request: TournamentRequest): void {
  send(tournament, request).catch(toastError);
}
