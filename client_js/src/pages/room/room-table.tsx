import { plural, t } from '@lingui/core/macro';
import { useMemo, useState } from 'preact/hooks';
import { sharedLink } from '../../app/shared-link';
import { useKept } from '../../app/visits';
import { get } from '../../net/http';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { useQuestionLapse } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { lazy } from '../../ui/lazy';
import type { Record } from '../../wire/protocol';
import { useReview } from '../review/entry';
import { Heading } from '../table/heading';
import { MoveList, Stepper } from '../table/moves';
import { Plate } from '../table/plate';
import { usePosition, useStepping } from '../table/position';
import { Table } from '../table/table';
import { clockName, points } from '../words';
import { Actions } from './actions';
import { useAlerts } from './alerts';
import { Chat, ReportButton } from './chat';
import { Clock } from './clock';
import { LiveBoard } from './live-board';
import { isStandIn, type LoadedRoom, type Scene, sceneOf } from './scene';
import { useSeating } from './seating';
import { Status } from './status';

const Waiting = lazy(() => import('./waiting'));

function SeatPlate({ scene, at, view }: { scene: Scene; at: number; view: unknown }) {
  const { room, state, game, names, alone, rated } = scene;
  const taken = state.seats[at];
  const rating = state.ratings?.[at];
  const mine = room.mySeats.value.includes(at);
  const away = !!taken && !taken.bot && !mine && room.presence.value?.online[at] === false;
  const won = state.result?.winners ?? [];
  const earlier = state.series?.[at];
  const series = earlier !== undefined && earlier + (won.includes(at) ? 1 / won.length : 0);
  return (
    <Plate
      game={game}
      seat={at}
      name={names[at] ?? ''}
      view={view}
      active={state.seats.length > 1 && state.to_move.includes(at)}
      won={won.includes(at) && won.length < names.length}
      absent={!taken || away || taken.out}
      computer={!!taken?.bot}
      account={state.local ? null : (taken ?? state.invited)}
      rating={rating && rated && <rated.Rating of={rating} />}
      notes={[
        !taken && !!state.invited && t({ message: 'invited', context: 'under a name' }),
        mine && !alone && t({ message: 'you', context: 'under a name' }),
        taken?.out
          ? t({ message: 'out', context: 'under a name' })
          : away && t({ message: 'away', context: 'under a name' }),
        !state.result &&
          scene.timeUp.includes(at) &&
          t({ message: 'finished', context: 'under a name' }),
        !!taken?.bot &&
          (isStandIn(taken)
            ? t`computer standing in`
            : !game.computer && t`level ${{ level: taken.bot }}`),
        series !== false && t`won ${{ games: points(series) }}`,
      ]}
    >
      {state.clock && <Clock clock={state.clock} seat={at} name={names[at] ?? ''} mine={mine} />}
    </Plate>
  );
}

/** Hides one player's secrets from the next, while a shared screen changes hands. */
function Curtain({ name, onLift, onRemove }: { name: string; onLift(): void; onRemove(): void }) {
  return (
    <div class="card stack" {...useInputGuard(name)}>
      <h2>{t`Pass the screen to ${name}`}</h2>
      <p class="soft">{t`What comes next is for their eyes only.`}</p>
      <Button kind="primary" icon="eye" onClick={onLift}>
        {t`I am ${name}`}
      </Button>
      <Button kind="quiet" onClick={onRemove}>
        {t`We play openly: stop asking`}
      </Button>
    </div>
  );
}

export function RoomTable(loaded: LoadedRoom) {
  const scene = sceneOf(loaded);
  const { room, state, game, timeline, names, seat, alone } = scene;
  const [turns, setTurns] = useKept('turns', 0);
  const [holder, setHolder] = useState<number | 'all' | null>(null);

  const shared = alone && names.length > 1;
  const over = state.status === 'over';
  const viewer = state.viewer ?? null;
  const curtained = shared && !over && viewer !== null && viewer !== holder && holder !== 'all';
  const nearest = (((shared ? viewer : seat) ?? 0) + turns) % names.length;
  // Only once it is over may a game be seen from a seat's own side, and then from anyone's.
  const turnedAway = over && turns % names.length > 0;
  const side = turnedAway ? nearest : over ? seat : null;

  // An offer or a chat switch sends the same position again, which must not restart its animation.
  const present = useMemo(
    () => ({ ply: state.ply, last: state.last, to_move: state.to_move, view: state.view, seat }),
    [state.ply, state.rewinds, seat, state.status, state.paused, room.setbacks.value],
  );
  useStepping(timeline);
  const position = usePosition(timeline, side, turnedAway ? undefined : present);
  useAlerts(scene, position);
  // "Resign?" must not cover the result, nor "Call this game off?" a game that has begun.
  useQuestionLapse(`${state.status} ${scene.playing}`);
  const seating = useSeating(scene);
  const subject = over && state.ply ? room.id : null;
  const loadRecord = () => get<Record>(`api/rooms/${room.id}/record`);
  const me = shared ? null : seat;
  const review = useReview(
    {
      game,
      timeline,
      names,
      subject,
      nearest,
      me,
      loadRecord,
      result: state.result,
      inPlay: !over,
    },
    position?.ply,
  );

  const watching = room.presence.value?.watching;
  const facts = [
    names.length > 1 && clockName(state.clock),
    scene.rated?.fact(),
    // The host has the record, and with it whatever the game keeps secret.
    state.from_record && !state.local && names.length > 1 && t`from the host’s saved game`,
    state.from_position && t`from a set position`,
    watching && plural(watching, { one: '# watching', other: '# watching' }),
  ];
  // Someone at a puzzle knows who they are, and the board can use the room.
  const named = !alone || shared || !!state.clock;
  const company = state.seats.some(
    (taken, at) => !room.mySeats.value.includes(at) && (!taken?.bot || isStandIn(taken)),
  );
  const link = sharedLink(`r/${room.id}`);

  const overlay = curtained ? (
    <Curtain
      name={names[viewer] ?? ''}
      onLift={() => setHolder(viewer)}
      onRemove={() => setHolder('all')}
    />
  ) : (
    state.status === 'waiting' &&
    (seat !== null || !seating.watching || state.view == null) && (
      <Waiting scene={scene} link={link} seating={seating} />
    )
  );
  return (
    <Table
      game={game}
      ply={position?.ply ?? 0}
      nearest={nearest}
      unsure={connection.link.value !== 'up'}
      lines={room.chat.value.at(-1)?.number}
      plates={names.map(
        (_, at) => named && <SeatPlate key={at} scene={scene} at={at} view={position?.view} />,
      )}
      board={
        position?.view != null &&
        !curtained && (
          <LiveBoard
            {...{ scene, position, nearest }}
            advice={review.advice}
            live={timeline.cursor.value === null && !turnedAway}
          />
        )
      }
      overlay={overlay}
      bar={
        <Status
          scene={scene}
          position={position}
          comment={review.comment}
          onSit={seating.watching && !seating.barred ? seating.stopWatching : undefined}
        />
      }
      panel={
        <>
          {scene.tournament && <scene.tournament.Belonging scene={scene} />}
          <Heading
            game={game}
            facts={facts.filter(Boolean).join(' · ')}
            waiting={state.status === 'waiting'}
            onTurn={
              names.length > 1 && (seat === null || shared || over)
                ? () => setTurns(turns + 1)
                : undefined
            }
            save={{ names, position, link, loadRecord }}
          />
          {review.panel}
          <MoveList game={game} timeline={timeline} names={names} />
          <Stepper timeline={timeline} />
          <Actions scene={scene} />
          {!scene.allows('chat') && <ReportButton scene={scene} />}
          {scene.allows('chat') && (company || !!watching || room.chat.value.length > 0) && (
            <Chat scene={scene} />
          )}
        </>
      }
    />
  );
}
