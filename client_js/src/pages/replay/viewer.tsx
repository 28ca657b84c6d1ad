import { t } from '@lingui/core/macro';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { type Game, loadGame } from '../../games/catalog';
import { sentences } from '../../i18n/formats';
import { post } from '../../net/http';
import { Timeline } from '../../net/timeline';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Loading, useLoaded } from '../../ui/lazy';
import { isolated } from '../../ui/names';
import { announce } from '../../ui/notices';
import type { Record } from '../../wire/protocol';
import { useReview } from '../review/entry';
import { Heading } from '../table/heading';
import { MoveList, narrate, Stepper } from '../table/moves';
import { Plate } from '../table/plate';
import { usePosition, useStepping } from '../table/position';
import { PlayOn } from '../table/save';
import { Bar, Table } from '../table/table';
import { howItEnded, verdict } from '../words';

import { eventAndDate } from './chooser';
import { namesIn } from './names';

interface Props {
  record: Record;
  closeLabel: string;
  onClose(): void;
}

function timelineOf(record: Record): Timeline {
  const timeline = new Timeline((query) => post(`api/replay?${query}`, JSON.stringify(record)));
  timeline.reach(record.moves.length, null);
  return timeline;
}

function ReplayTable({ game, record, closeLabel, onClose }: Props & { game: Game }) {
  // The server needs no notes, and long ones would not fit into a review's request.
  const mainLine = useMemo(() => ({ ...record, notes: undefined }), [record]);
  const timeline = useMemo(() => timelineOf(mainLine), [mainLine]);
  useEffect(() => () => timeline.forget(), [timeline]);
  useStepping(timeline);
  const [turns, setTurns] = useKept('turns', 0);
  const [playingOn, setPlayingOn] = useState(false);

  const plainNames = namesIn(game, record);
  const names = plainNames.map(isolated);
  const nearest = turns % names.length;
  // A saved game has no secrets left, so it is seen from the side that is nearest.
  const position = usePosition(timeline, nearest);
  const subject = record.result && record.moves.length ? mainLine : null;
  const loadRecord = async () => record;
  const review = useReview(
    { game, timeline, names, subject, nearest, me: null, loadRecord, result: record.result },
    position?.ply,
  );
  const told = narrate(game, position?.last, names);
  useEffect(
    () => announce(position ? sentences(t`Move ${{ ply: position.ply }}.`, told) : ''),
    [position],
  );

  const options = timeline.options.value;
  if (!position || !options) return <Loading error={timeline.problem.value?.message} />;
  const { ply, view } = position;
  const result = (ply === record.moves.length && record.result) || null;
  const ending = result && (game.module.explainResult?.(result, view) ?? howItEnded(result, names));
  const headline = ply ? t`Move ${ply} of ${{ total: record.moves.length }}` : t`The start`;
  return (
    <Table
      game={game}
      ply={ply}
      nearest={nearest}
      stepper={<Stepper timeline={timeline} />}
      plates={names.map((name, seat) => (
        <Plate
          key={seat}
          {...{ game, seat, name, view }}
          active={!result && names.length > 1 && position.to_move.includes(seat)}
          won={!!result?.winners.includes(seat) && result.winners.length < names.length}
        />
      ))}
      board={
        <game.module.Board
          {...{ view, options, ply, nearest, result, announce }}
          names={plainNames}
          last={position.last}
          moves={timeline.moves.value}
          animate={position.animate}
          seat={position.seat}
          toMove={position.to_move}
          canMove={false}
          legal={[]}
          pending={null}
          advice={review.advice}
          live={false}
          elapsed={() => null}
          play={() => {}}
          hint={async () => ({ move: null, message: t`There are no hints in a replay.` })}
          restart={null}
          newGame={null}
        />
      }
      bar={
        <Bar
          names={names}
          meaning={position.to_move.length ? 'play on' : 'restart'}
          headline={result ? verdict(result, names, null) : headline}
          detail={timeline.problem.value?.message ?? ending ?? review.comment ?? told}
        >
          {position.to_move.length ? (
            <Button icon="play" onClick={() => setPlayingOn(true)}>
              {t`Play on`}
            </Button>
          ) : (
            <Button icon="first" onClick={() => timeline.go(0)}>
              {t`From the start`}
            </Button>
          )}
        </Bar>
      }
      panel={
        <>
          <Heading
            game={game}
            facts={eventAndDate(record).join(' · ') || t`A saved game`}
            onTurn={names.length > 1 ? () => setTurns(turns + 1) : undefined}
            save={{ names, position, loadRecord }}
          />
          {review.panel}
          <MoveList game={game} timeline={timeline} names={names} />
          <div class="panel-actions">
            <Button kind="quiet" icon="upload" onClick={onClose}>
              {closeLabel}
            </Button>
          </div>
          {playingOn && (
            <Dialog
              title={ply ? t`Play on from move ${ply}` : t`Play on from the start`}
              onClose={() => setPlayingOn(false)}
            >
              <PlayOn {...{ game, record, names, position }} />
            </Dialog>
          )}
        </>
      }
    />
  );
}

export function Viewer(props: Props) {
  const { value: game, error } = useLoaded(() => loadGame(props.record.game), props.record);
  return game ? <ReplayTable game={game} {...props} /> : <Loading error={error} />;
}
