import { plural, t } from '@lingui/core/macro';
import { useEffect, useState } from 'preact/hooks';
import { useTimeUntil } from '../../app/countdown';
import { hasMoved } from '../../app/standing';
import { sentences } from '../../i18n/formats';
import { withWords } from '../../i18n/language';
import { connection } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { useLoaded } from '../../ui/lazy';
import { announce } from '../../ui/notices';
import type { OfferFrame, Result } from '../../wire/protocol';
import { narrate } from '../table/moves';
import type { Position } from '../table/position';
import { Bar } from '../table/table';
import { howItEnded, listed, verdict } from '../words';
import { absenceHeadline, absentee, ClaimBar, claimCountdown, pauseRule } from './claims';
import { isHeld } from './clock';
import { whoEndedIt, whyOut } from './departures';
import { awaitedSentence, offerSentence, offerToAnswer, offerWords, wayOut } from './offers';
import { racesOn, type Scene } from './scene';

/** A move that is confirmed sooner than this needs no word. */
const SLOW_MOVE = 400;
/** Without a link, the page can't tell whose fault that is. */
const outageRule = () => t`If the server is down, the clocks are held.`;

/** In characters, on a phone. A longer account of the ending gets a line of its own. */
const FITS_BESIDE_BUTTONS = 30;
const DOUBLE_WIDTH = /[\u3000-\ud7af\uff00-\uff60]/g;

export function turnHeadline({ state, game, names, seat, myTurn, alone, timeUp }: Scene): string {
  if (names.length === 1) return game.name;
  if (seat !== null && !alone && timeUp.includes(seat)) return t`Your time is up`;
  if (state.to_move.length === names.length && !alone) return t`Everyone to move`;
  if (myTurn && !alone) return t`Your turn`;
  const who = listed(state.to_move.map((seat) => names[seat] ?? ''));
  return state.to_move.length > 1 ? t`${{ names: who }} to move` : t`${{ name: who }} to move`;
}

export function resultWords(scene: Scene, result: Result): [string, string] {
  const { state, game, names, seat, alone } = scene;
  const me = alone ? null : seat;
  if (state.declined) {
    const isMine = state.invited?.player === connection.player.value;
    const name = names[state.seats.indexOf(null)] ?? '';
    return [t`Challenge declined`, isMine ? t`You declined.` : t`${name} declined.`];
  }
  const how =
    whyOut(state.seats[me ?? -1]) ??
    whoEndedIt(state, names, me) ??
    game.module.explainResult?.(result, state.view) ??
    (state.racing && result.reason === 'timeout'
      ? t`Time ran out, so the scores decided.`
      : howItEnded(result, names));
  return [scene.tournament?.forfeitHeadline(scene) ?? verdict(result, names, me), how];
}

function firstMoveCountdown(
  { state, names, seat, alone, tournament }: Scene,
  wait: number,
): string {
  const late = state.to_move.filter((at) => !hasMoved(state, at));
  const seconds = Math.ceil(wait / 1000);
  const isMine = !alone && late.includes(seat ?? -1);
  const who = listed(late.map((at) => names[at] ?? ''));
  if (tournament) return tournament.firstMoveWords(seconds, isMine ? null : who);
  if (racesOn(state)) {
    return isMine
      ? t`You must move in ${seconds} s, or you are out of the race.`
      : t`In ${seconds} s the race goes on without ${who}.`;
  }
  if (isMine) return t`You must move in ${seconds} s, or the game is aborted.`;
  return late.length > 1
    ? t`${{ names: who }} must move in ${seconds} s, or the game is aborted.`
    : t`${{ name: who }} must move in ${seconds} s, or the game is aborted.`;
}

function Answers({ scene: { act, seat }, offer }: { scene: Scene; offer: OfferFrame }) {
  const { kind } = offer;
  const decline = () => act({ type: 'decline', kind });
  return offer.seats.includes(seat ?? -1) ? (
    <Button onClick={decline}>{t`Withdraw`}</Button>
  ) : (
    <>
      <Button kind="primary" onClick={() => act({ type: 'accept', kind })}>
        {t`Accept`}
      </Button>
      <Button onClick={decline}>{t`Decline`}</Button>
    </>
  );
}

function Over({ scene, result }: { scene: Scene; result: Result }) {
  const { state, game, names, seat, act } = scene;
  const [headline, how] = resultWords(scene, result);
  const offer = state.offers?.find(({ kind }) => kind === 'rematch');
  const asked = !!offerToAnswer(scene);
  const stalled = offer && seat !== null && !asked ? wayOut(scene, offer) : null;
  const form = `new/${game.id}${state.rated ? '?rated#friend' : ''}`;
  const newGame = <LinkButton href={form}>{t`New game`}</LinkButton>;
  const isBrief = how.replace(DOUBLE_WIDTH, '--').length <= FITS_BESIDE_BUTTONS;
  const won = result.winners.length === 1 && result.winners[0] === seat;
  const canRematch = seat !== null && names.length > 1 && !state.seats.includes(null);
  const waiting =
    offer && (asked || seat === null ? offerSentence(scene, offer) : awaitedSentence(scene, offer));
  return (
    <Bar
      headline={headline}
      names={names}
      detail={waiting || (isBrief ? how : undefined)}
      note={stalled ?? sentences(!isBrief && how, scene.rated?.resultNote(state, seat))}
      calling={asked || won}
      meaning={`over ${state.rematch} ${asked} ${!offer} ${!stalled}`}
    >
      {state.rematch ? (
        <LinkButton kind="primary" href={`r/${state.rematch}`}>
          {t`Next game`}
        </LinkButton>
      ) : offer && seat !== null ? (
        <>
          <Answers scene={scene} offer={offer} />
          {stalled && newGame}
        </>
      ) : (
        <>
          {canRematch && (
            <Button kind="primary" onClick={() => act({ type: 'offer', kind: 'rematch' })}>
              {t`Rematch`}
            </Button>
          )}
          {newGame}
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

/** Says whose clock is held, for as long as it is. */
function useHeldClock({ room, state: { clock, to_move }, names }: Scene): string | null {
  const held = clock ? to_move.filter((at) => isHeld(clock, at)) : [];
  const at = held.find((at) => room.mySeats.value.includes(at)) ?? held[0];
  useTimeUntil(at === undefined ? null : clock?.flag_at[at]);
  if (at === undefined) return null;
  return room.mySeats.value.includes(at)
    ? t`Your clock is held after a server outage.`
    : t`${{ name: names[at] ?? '' }}’s clock is held after a server outage.`;
}

/** What a puzzle asks. It comes with every game's picture, which other rooms need not load. */
function useBlurb({ game, names }: Scene): string | undefined {
  const load = async () => (await withWords(import('../../games/cards'))).cardOf(game.id);
  return useLoaded(async () => (names.length === 1 ? load() : undefined)).value?.blurb;
}

function InPlay({ scene, told }: { scene: Scene; told: string }) {
  const { room, state, names, seat, playing, myTurn, alone, act } = scene;
  const gone = absentee(scene);
  const untilClaim = useTimeUntil(gone?.claimAt);
  const untilAbort = useTimeUntil(state.clock?.abort_at);
  const slow = useSlow(room.pending.value);
  const blurb = useBlurb(scene);
  const linked = connection.link.value === 'up';
  const held = useHeldClock(scene);
  const asked = offerToAnswer(scene);
  const offer = asked ?? state.offers?.[0];
  const turn = state.paused ? t`Paused` : turnHeadline(scene);
  const countdown = gone && untilClaim ? claimCountdown(scene, gone.at, untilClaim) : null;

  const left = gone && untilClaim === 0 && linked ? absenceHeadline(scene, gone.at) : '';
  useEffect(() => announce(left), [left]);
  useEffect(() => announce(held ?? ''), [held]);

  if (slow) {
    const detail = linked
      ? t`The server hasn’t confirmed it yet.`
      : t`It will go as soon as the connection is back.`;
    const note = !linked && state.clock?.initial ? outageRule() : null;
    return <Bar headline={t`Sending your move…`} detail={detail} note={note} />;
  }
  if (gone && left && !asked) return <ClaimBar scene={scene} at={gone.at} turn={turn} />;
  // The rule can't touch someone who plays alone or against the computer.
  const rivals = state.seats.some((taken, at) => !taken?.bot && !room.mySeats.value.includes(at));
  const rule = playing && rivals ? pauseRule() : null;
  if (offer && playing) {
    const aboutPause = offer.kind === 'pause' || offer.kind === 'resume';
    const advice = asked ? null : (countdown ?? wayOut(scene, offer));
    return (
      <Bar
        calling={!!asked || myTurn}
        meaning={`${offer.kind} ${!asked}`}
        names={names}
        headline={asked ? offerWords(offer.kind).question : turn}
        detail={asked ? offerSentence(scene, offer) : awaitedSentence(scene, offer)}
        note={held ?? advice ?? (aboutPause ? rule : null)}
      >
        <Answers scene={scene} offer={offer} />
      </Bar>
    );
  }
  if (state.paused) {
    return (
      <Bar
        headline={turn}
        meaning="paused"
        detail={t`It goes on when everyone agrees.`}
        note={rule}
      >
        {playing && (
          <Button kind="primary" icon="play" onClick={() => act({ type: 'offer', kind: 'resume' })}>
            {t`Resume`}
          </Button>
        )}
      </Bar>
    );
  }
  let detail = offer ? offerSentence(scene, offer) : told;
  if (!state.ply && blurb) detail = blurb;
  if (seat !== null && !alone && scene.timeUp.includes(seat))
    detail = t`You have finished, and your score stands.`;
  if (countdown) detail = countdown;
  if (untilAbort !== null && untilAbort < 60_000) detail = firstMoveCountdown(scene, untilAbort);
  if (!alone) detail = whyOut(state.seats[seat ?? -1]) ?? detail;
  if (!linked && state.clock?.initial) detail = outageRule();
  if (held) detail = held;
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
  let words = [
    ply ? t`Move ${ply} of ${{ total: state.ply }}` : t`The start`,
    timeline.problem.value?.message ?? told,
  ];
  if (offer) words = [offerWords(offer.kind).question, offerSentence(scene, offer)];
  else if (ended) words = resultWords(scene, ended);
  const [headline = '', detail] = words;
  const calling = myTurn || !!offer || !!ended;
  return (
    <Bar {...{ headline, names, detail, calling }} meaning="earlier">
      <Button
        kind={calling || !state.result ? 'primary' : undefined}
        onClick={() => timeline.go(Infinity)}
      >
        {state.result ? t`To the end` : t`Back to the game`}
      </Button>
    </Bar>
  );
}

export function Status({ scene, position, comment, onSit }: Props) {
  const { state, game, timeline, names, seat } = scene;
  const told = narrate(game, position?.last, names);
  if (timeline.cursor.value !== null) {
    // Until the position arrives, the one on the board is another move's.
    const isShown = position?.ply === timeline.ply.value;
    return <Earlier scene={scene} told={isShown ? (comment ?? told) : ''} />;
  }
  const Ending = scene.tournament?.Over ?? Over;
  if (state.result) return <Ending scene={scene} result={state.result} />;
  if (state.status === 'playing') {
    const recap = game.module.recap?.(timeline.moves.value, position?.ply ?? 0, names);
    return <InPlay scene={scene} told={recap ?? told} />;
  }
  if (state.invited) {
    const name = names[state.seats.indexOf(null)] ?? '';
    const isMine = state.invited.player === connection.player.value;
    const headline = isMine ? t`You are challenged` : t`Waiting for ${name} to accept`;
    return <Bar headline={headline} names={names} />;
  }
  const free = state.seats.filter((taken) => !taken).length;
  return (
    <Bar
      headline={plural(free, {
        one: 'Waiting for # more player',
        other: 'Waiting for # more players',
      })}
      detail={t`The game starts when every seat is taken.`}
    >
      {seat === null && onSit && (
        <Button kind="primary" onClick={onSit}>
          {t`Sit down`}
        </Button>
      )}
    </Bar>
  );
}
