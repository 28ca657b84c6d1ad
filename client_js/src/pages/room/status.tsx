import { useEffect, useState } from 'preact/hooks';
import { connection } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { useLoaded } from '../../ui/lazy';
import { announce } from '../../ui/notices';
import type { OfferFrame, Result } from '../../wire/protocol';
import { narrate } from '../table/moves';
import type { Position } from '../table/position';
import { Bar } from '../table/table';
import { howItEnded, listed, plural, verdict } from '../words';
import { useTimeUntil } from './clock';
import { awaitedSentence, OFFERS, offerSentence, offerToAnswer } from './offers';
import type { Scene } from './scene';

/** A move that is confirmed sooner than this needs no word. */
const SLOW_MOVE = 400;

export function turnHeadline({ state, game, names, myTurn, alone }: Scene): string {
  if (names.length === 1) return game.name;
  if (state.to_move.length === names.length && !alone) return 'Everyone to move';
  if (myTurn && !alone) return 'Your turn';
  return `${listed(state.to_move.map((seat) => names[seat] ?? ''))} to move`;
}

export function resultWords({ names, seat, alone }: Scene, result: Result): [string, string] {
  return [verdict(result, names, alone ? null : seat), howItEnded(result, names)];
}

function Answers({ scene: { act, seat }, offer }: { scene: Scene; offer: OfferFrame }) {
  const { kind } = offer;
  const decline = () => act({ type: 'decline', kind });
  return offer.seats.includes(seat ?? -1) ? (
    <Button onClick={decline}>Withdraw</Button>
  ) : (
    <>
      <Button kind="primary" onClick={() => act({ type: 'accept', kind })}>
        Accept
      </Button>
      <Button onClick={decline}>Decline</Button>
    </>
  );
}

function Over({ scene, result }: { scene: Scene; result: Result }) {
  const { state, game, names, seat, act } = scene;
  const [headline, how] = resultWords(scene, result);
  const offer = state.offers?.find(({ kind }) => kind === 'rematch');
  const asked = offer && seat !== null && !offer.seats.includes(seat);
  const won = result.winners.length === 1 && result.winners[0] === seat;
  const canRematch = seat !== null && names.length > 1 && !state.seats.includes(null);
  const waiting =
    offer && (asked || seat === null ? offerSentence(scene, offer) : awaitedSentence(scene, offer));
  return (
    <Bar
      headline={headline}
      names={names}
      detail={waiting || how}
      calling={asked || won}
      meaning={`over ${state.rematch} ${asked} ${!offer}`}
    >
      {state.rematch ? (
        <LinkButton kind="primary" href={`r/${state.rematch}`}>
          Next game
        </LinkButton>
      ) : offer && seat !== null ? (
        <Answers scene={scene} offer={offer} />
      ) : (
        <>
          {canRematch && (
            <Button kind="primary" onClick={() => act({ type: 'offer', kind: 'rematch' })}>
              Rematch
            </Button>
          )}
          <LinkButton href={`new/${game.id}`}>New game</LinkButton>
        </>
      )}
    </Bar>
  );
}

function useSlow(pending: unknown): boolean {
  const [slow, setSlow] = useState<unknown>(null);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(pending), SLOW_MOVE);
    return () => clearTimeout(timer);
  }, [pending]);
  return pending !== null && slow === pending;
}

/** The other seat that has been gone the longest, and when it may be claimed against. */
function absentee({ room, seat, playing }: Scene): { at: number; claimAt: number } | undefined {
  const times = playing ? (room.presence.value?.claim_at ?? []) : [];
  const gone = times.flatMap((claimAt, at) =>
    claimAt === null || at === seat ? [] : { at, claimAt },
  );
  return gone.sort((a, b) => a.claimAt - b.claimAt)[0];
}

/** What a puzzle asks. It comes with every game's picture, which other rooms need not load. */
function useBlurb({ game, names }: Scene): string | undefined {
  const load = async () => (await import('../../games/cards')).cardOf(game.id).blurb;
  return useLoaded(async () => (names.length === 1 ? load() : undefined)).value;
}

function InPlay({ scene, told }: { scene: Scene; told: string }) {
  const { room, state, names, seat, playing, myTurn, alone, act } = scene;
  const gone = absentee(scene);
  const untilClaim = useTimeUntil(gone?.claimAt);
  const untilAbort = useTimeUntil(state.clock?.abort_at);
  const slow = useSlow(room.pending.value);
  const blurb = useBlurb(scene);
  const linked = connection.link.value === 'up';
  const offers = state.offers ?? [];
  const offer = offers.find(({ seats }) => !seats.includes(seat ?? -1)) ?? offers[0];
  const turn = state.paused ? 'Paused' : turnHeadline(scene);
  const seconds = (time: number) => plural(Math.ceil(time / 1000), 'second');

  const left = gone && untilClaim === 0 && linked ? `${names[gone.at]} has left` : '';
  useEffect(() => announce(left), [left]);

  if (slow) {
    const detail = linked
      ? 'The server hasn’t confirmed it yet.'
      : 'It will go as soon as the connection is back.';
    return <Bar headline="Sending your move…" detail={detail} />;
  }
  const asked = !!offer && playing && !offer.seats.includes(seat ?? -1);
  if (gone && left && !asked) {
    const others = state.seats.filter((taken) => !taken?.out).length > 2;
    const question = {
      title: `Put ${names[gone.at]} out of the game?`,
      text: 'The rest play on without them. This can’t be taken back.',
      action: 'Put them out',
    };
    const claim = async () => (!others || (await confirm(question))) && act({ type: 'claim' });
    return (
      <Bar
        calling
        meaning={`claim ${gone.at} ${others}`}
        names={names}
        headline={myTurn ? turn : left}
        detail={myTurn ? `${left}.` : 'You can wait, or let the computer stand in.'}
      >
        <Button kind="primary" class="wordy" onClick={claim}>
          {others ? 'Put them out' : 'Claim the win'}
        </Button>
        <Button class="wordy" onClick={() => act({ type: 'stand_in', seat: gone.at })}>
          Let the computer stand in
        </Button>
      </Bar>
    );
  }
  if (offer && playing) {
    return (
      <Bar
        calling={asked || myTurn}
        meaning={`${offer.kind} ${asked}`}
        names={names}
        headline={asked ? OFFERS[offer.kind].question : turn}
        detail={asked ? offerSentence(scene, offer) : awaitedSentence(scene, offer)}
      >
        <Answers scene={scene} offer={offer} />
      </Bar>
    );
  }
  if (state.paused) {
    return (
      <Bar headline={turn} meaning="paused" detail="The game keeps until everyone agrees to go on.">
        {playing && (
          <Button kind="primary" icon="play" onClick={() => act({ type: 'offer', kind: 'resume' })}>
            Resume
          </Button>
        )}
      </Bar>
    );
  }
  let detail = offer ? offerSentence(scene, offer) : told;
  if (!state.ply && blurb) detail = blurb;
  if (gone && untilClaim && untilClaim < 120_000) {
    detail = `${names[gone.at]} is away. In ${seconds(untilClaim)} you may go on without them.`;
  }
  if (untilAbort !== null && untilAbort < 60_000) {
    detail = `${seconds(untilAbort)} for a first move, or the game is aborted.`;
  }
  return (
    <Bar
      calling={myTurn && !alone && !room.pending.value}
      headline={turn}
      names={names}
      detail={detail}
    />
  );
}

interface Props {
  scene: Scene;
  position: Position | null;
  /** A review's word on the position. */
  comment?: string;
  /** For a visitor who chose to watch, and may yet take a seat. */
  onSit?(): void;
}

/** While an earlier move is shown, what happens in the game meanwhile comes first. */
function Earlier({ scene, told }: { scene: Scene; told: string }) {
  const { state, timeline, names, myTurn } = scene;
  const [overBefore] = useState(!!state.result);
  const ply = timeline.ply.value;
  const offer = offerToAnswer(scene);
  const ended = !overBefore && state.result;
  let words = [ply ? `Move ${ply} of ${state.ply}` : 'The start', timeline.problem.value ?? told];
  if (offer) words = [OFFERS[offer.kind].question, offerSentence(scene, offer)];
  else if (ended) words = resultWords(scene, ended);
  const [headline = '', detail] = words;
  const calling = myTurn || !!offer || !!ended;
  return (
    <Bar {...{ headline, names, detail, calling }} meaning="earlier">
      <Button
        kind={calling || !state.result ? 'primary' : undefined}
        onClick={() => timeline.go(Infinity)}
      >
        {state.result ? 'To the end' : 'Back to the game'}
      </Button>
    </Bar>
  );
}

export function Status({ scene, position, comment, onSit }: Props) {
  const { state, game, timeline, names, seat } = scene;
  const told = narrate(game, position?.last, names);
  if (timeline.cursor.value !== null) return <Earlier scene={scene} told={comment ?? told} />;
  if (state.result) return <Over scene={scene} result={state.result} />;
  if (state.status === 'playing') {
    const recap = game.module.recap?.(timeline.moves.value, position?.ply ?? 0, names);
    return <InPlay scene={scene} told={recap ?? told} />;
  }
  const free = state.seats.filter((taken) => !taken).length;
  return (
    <Bar
      headline={`Waiting for ${plural(free, 'more player')}`}
      detail="The game starts when every seat is taken."
    >
      {seat === null && onSit && (
        <Button kind="primary" onClick={onSit}>
          Sit down
        </Button>
      )}
    </Bar>
  );
}
