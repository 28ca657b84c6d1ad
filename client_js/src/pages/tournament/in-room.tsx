// What only a tournament's room shows, so that other rooms need not load it.
import { t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { navigate } from '../../app/router';
import { formatNumber, sentences } from '../../i18n/formats';
import { get } from '../../net/http';
import { Button, LinkButton } from '../../ui/button';
import { useWindowEvent } from '../../ui/events';
import { Icon } from '../../ui/icon';
import { useLoaded } from '../../ui/lazy';
import { toast } from '../../ui/notices';
import type { Result, StateFrame } from '../../wire/protocol';
import type { Scene } from '../room/scene';
import { resultWords } from '../room/status';
import { Bar } from '../table/table';
import { type Tournament, useTournament } from './follow';
import { cameToPlay, noteResultShown } from './taking';
import { stageOf } from './words';
import './in-room.css';

const SECONDS_TO_RETURN = 6;

function whyNotAwaited(tournament: Tournament, room: string, wasOwn: boolean): string | null {
  if (tournament.ending === 'cancelled') return t`Cancelled. This game no longer counts.`;
  // An arena's game, or one of an earlier round, is no longer sent once it has a result.
  const own = tournament.you?.game;
  if (own?.room === room ? own.overruled : wasOwn) return t`The director has decided this game.`;
  return tournament.status === 'over' ? t`It is over. This game no longer counts.` : null;
}

/** Why a game that its player is still in will change no standings, if that is so. */
function useWhyIdle(tournament: Tournament | undefined, { room, playing }: Scene): string | null {
  const lastOwn = useRef<string>(null);
  if (tournament?.you?.game?.room === room.id) lastOwn.current = room.id;
  const why =
    tournament && playing ? whyNotAwaited(tournament, room.id, lastOwn.current === room.id) : null;
  // The tournament may have heard of the game's own end before this page did. HTTP reads the store.
  const { value: stored, error } = useLoaded(
    async () => (why ? get<StateFrame>(`api/rooms/${room.id}`) : null),
    !!why && room.id,
  );
  return error || stored?.status === 'playing' ? why : null;
}

/** The tournament's name and round, and the way back. */
export function Belonging({ scene }: { scene: Scene }) {
  const { room, state, playing } = scene;
  const id = state.tournament ?? '';
  const { value: tournament } = useTournament(id, 0, 0);
  useLayoutEffect(() => {
    if (playing) cameToPlay.room = room.id;
    return () => {
      if (cameToPlay.room === room.id) cameToPlay.room = null;
    };
  }, [playing]);
  const whyIdle = useWhyIdle(tournament, scene);
  // On a phone, this link is out of sight. The end of a tournament has a toast of its own.
  useEffect(() => {
    if (whyIdle && tournament?.status !== 'over') toast(whyIdle, id);
  }, [whyIdle]);
  const own = tournament?.you;
  // An older game is not of the latest round.
  const isCurrent = own?.game?.room === room.id || state.status === 'playing';
  const facts = tournament && [
    isCurrent && tournament.status === 'playing' && stageOf(tournament),
    own &&
      t`Place ${{ rank: formatNumber(own.standing.rank) }} of ${{ players: formatNumber(tournament.entrants) }}`,
  ];
  return (
    <a class="belonging" href={`t/${id}`}>
      <Icon name="trophy" />
      <span>
        <strong class="one-line">
          {tournament ? <bdi translate={false}>{tournament.name}</bdi> : t`Tournament`}
        </strong>
        <span class="small">{whyIdle ?? facts?.filter(Boolean).join(' · ')}</span>
      </span>
      <Icon name="next" />
    </a>
  );
}

export function firstMoveWords(seconds: number, late: string | null): string {
  return late === null
    ? t`Move within ${seconds} s, or you forfeit.`
    : t`Waiting for ${{ names: late }}, with ${seconds} s left before a forfeit.`;
}

/** Such a room is `aborted`, though the game counts. */
export function forfeitHeadline({ state, names, seat }: Scene): string | undefined {
  const late = state.seats.flatMap((taken, at) => (taken?.departure ? at : []));
  if (state.result?.reason !== 'aborted' || !late.length) return undefined;
  if (late.length > 1) return t`Both forfeit`;
  const at = late[0] ?? 0;
  return at === seat ? t`You forfeit` : t`${{ name: names[at] ?? '' }} forfeits`;
}

/** Counts down for a player who has just finished, unless they turn to the chat or the moves. */
function useReturn(room: string, to: string): [number | null, () => void] {
  const [seconds, setSeconds] = useState(cameToPlay.room === room ? SECONDS_TO_RETURN : null);
  const stay = () => setSeconds(null);
  useLayoutEffect(() => {
    if (seconds !== null) noteResultShown();
  }, []);
  useEffect(() => {
    if (seconds === null) return;
    const timer = setTimeout(() => (seconds > 1 ? setSeconds(seconds - 1) : navigate(to)), 1000);
    return () => clearTimeout(timer);
  }, [seconds]);
  useWindowEvent('keydown', stay);
  useWindowEvent('click', ({ target }) => {
    if (target instanceof Element && target.closest('.panel, .table-fold, .site-top')) stay();
  });
  return [seconds, stay];
}

export function Over({ scene, result }: { scene: Scene; result: Result }) {
  const { room, state, names, seat } = scene;
  const [headline, how] = resultWords(scene, result);
  const to = `t/${state.tournament}`;
  const [seconds, stay] = useReturn(room.id, to);
  return (
    <Bar
      headline={headline}
      names={names}
      detail={seconds === null ? undefined : t`Going back in ${seconds} s.`}
      note={sentences(how, scene.rated?.resultNote(state, seat))}
      calling={result.winners.length === 1 && result.winners[0] === seat}
      meaning="tournament"
    >
      {seconds !== null && <Button onClick={stay}>{t`Stay`}</Button>}
      <LinkButton kind="primary" href={to}>
        {t`Tournament`}
      </LinkButton>
    </Bar>
  );
}
