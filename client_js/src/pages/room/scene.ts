import { t } from '@lingui/core/macro';
import { hasMoved } from '../../app/standing';
import type { Game, Options } from '../../games/catalog';
import type { Room, RoomRequest } from '../../net/room';
import type { Timeline } from '../../net/timeline';
import { isolated, shownName } from '../../ui/names';
import { toastError } from '../../ui/notices';
import type { SeatFrame, StateFrame } from '../../wire/protocol';
import { distinct } from '../words';

export interface LoadedRoom {
  room: Room;
  state: StateFrame;
  game: Game;
  timeline: Timeline;
  options: Options;
  /** Only in a rated room. */
  rated?: typeof import('./rated');
  /** Only in a tournament's room. */
  tournament?: typeof import('../tournament/in-room');
}

/** What a room's policy can turn off. `takebacks` covers starting over too. */
type Liberty = 'takebacks' | 'hints' | 'pause' | 'abort' | 'chat' | 'stand_ins';

/** A room from the viewer's place in it: what every part of the page starts from. */
export interface Scene extends LoadedRoom {
  /** Ready to be put into a sentence. */
  names: string[];
  /** Without marks of direction, for a board that shortens them. */
  plainNames: string[];
  seat: number | null;
  /** The viewer holds every seat. */
  alone: boolean;
  /** The viewer has a seat in a game that is being played, and is not out of it. */
  playing: boolean;
  myTurn: boolean;
  /** The racers who have finished because their time is up. */
  timeUp: number[];
  allows(liberty: Liberty): boolean;
  /** Sends a request, and shows why if it is refused. */
  act(request: RoomRequest): void;
}

export function sceneOf(loaded: LoadedRoom): Scene {
  const { room, state, game } = loaded;
  const seat = room.seat.value;
  const given = state.seats.map((taken) => shownName((taken ?? state.invited)?.name ?? ''));
  const plainNames = distinct(given, game.module.sides).map((name, at) =>
    given[at] ? name : t`Free seat`,
  );
  return {
    ...loaded,
    names: plainNames.map(isolated),
    plainNames,
    seat,
    alone: room.mySeats.value.length === state.seats.length,
    playing: state.status === 'playing' && seat !== null && !state.seats[seat]?.out,
    myTurn: seat !== null && state.to_move.includes(seat),
    timeUp: state.seats.flatMap((taken, at) =>
      state.racing && !taken?.out && state.clock?.left[at] === 0 ? at : [],
    ),
    allows: (liberty) => !state.forbidden?.includes(liberty),
    act: (request) => void room.send(request).catch(toastError),
  };
}

/** Until then a game can be aborted, and a claim against the seat `without` only calls it off. */
export function isUnderWay(state: StateFrame, without?: number): boolean {
  const allHaveMoved = state.seats.every((taken, at) => taken?.out || hasMoved(state, at));
  return allHaveMoved || racesOn(state, without);
}

/** Two who have begun to race keep their race if another never moves, unless both are computers. */
export function racesOn(state: StateFrame, without?: number): boolean {
  const begun = state.seats.filter((_, at) => hasMoved(state, at));
  const hasPerson = begun.some((taken) => taken && (!taken.bot || isStandIn(taken)));
  const oneStays = state.seats.some(
    (taken, at) => at !== without && !taken?.out && hasMoved(state, at),
  );
  return !!state.racing && begun.length > 1 && hasPerson && oneStays;
}

/** A computer that plays a person's seat while they are away. */
export function isStandIn(seat: SeatFrame): boolean {
  return !!seat.bot && !seat.player.startsWith('bot-');
}
