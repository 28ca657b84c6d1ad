// A tournament as it changes: a part of it by socket, and all of it by HTTP.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { get, Refused } from '../../net/http';
import { connection } from '../../net/session';
import type { Loaded } from '../../ui/lazy';
import { explain } from '../../ui/notices';
import type { Standing, TournamentFrame, TournamentGame } from '../../wire/protocol';

const RETRY_AFTER = 1000;

export interface Tournament extends TournamentFrame {
  /** `performance.now()` as it came. With `now`, that times countdowns without the device's date. */
  received: number;
}

export interface Whole {
  version: number;
  entrants: number;
  played: number;
  standings: Standing[];
  games: TournamentGame[];
  byPlayer: Map<string, Standing>;
}

/** A socket has one window on each tournament, so a page may call this only once for it. */
export function useTournament(id: string, start: number, count: number): Loaded<Tournament> {
  const [loaded, setLoaded] = useState<{ value?: Tournament; error?: unknown }>({});
  useLayoutEffect(() => {
    const stopHurrying = connection.hurry();
    const stopListening = connection.listen((message) => {
      if (message.type === 'tournament' && message.tournament === id)
        setLoaded({ value: { ...message, received: performance.now() } });
    });
    return () => {
      stopHurrying();
      stopListening();
      connection.cancel({ type: 'watch_tournament', tournament: id, follow: false });
    };
  }, [id]);

  useLayoutEffect(() => {
    let timer: number | undefined;
    let wanted = true;
    const watch = () =>
      connection
        .request({ type: 'watch_tournament', tournament: id, start, count })
        .catch((error) => {
          if (!(error instanceof Refused && error.passing)) setLoaded({ error });
          else if (wanted && error.code !== 'disconnected') timer = setTimeout(watch, RETRY_AFTER);
        });
    const stop = connection.onEverySocket(watch);
    return () => {
      wanted = false;
      clearTimeout(timer);
      stop();
    };
  }, [id, start, count]);
  return { value: loaded.value, error: explain(loaded.error) };
}

/** A whole field may be looking from one address, and must leave its budget for their rooms. */
function restAfter({ entrants, played }: Whole): number {
  return Math.max(500, 100 * entrants, 10 * played);
}

/** Every standing and game, fetched while `wanted`, and less often the more there are. */
export function useWhole(tournament: Tournament, wanted: boolean): Loaded<Whole> {
  const [loaded, setLoaded] = useState<Loaded<Whole>>({});
  const next = useRef({ at: 0, isBusy: false });
  const isBehind = wanted && (loaded.value?.version ?? -1) < tournament.version;
  useEffect(() => {
    if (!isBehind || next.current.isBusy) return;
    const load = async () => {
      next.current.isBusy = true;
      let news: Loaded<Whole>;
      try {
        const whole = await get<Whole>(`api/tournaments/${tournament.tournament}`);
        const byPlayer = new Map(whole.standings.map((row) => [row.player, row]));
        news = { value: { ...whole, byPlayer } };
      } catch (error) {
        news = { value: loaded.value, error: explain(error) };
      }
      const rest = news.error || !news.value ? 2 * RETRY_AFTER : restAfter(news.value);
      next.current = { at: performance.now() + rest, isBusy: false };
      setLoaded(news);
    };
    const timer = setTimeout(load, next.current.at - performance.now());
    return () => clearTimeout(timer);
  }, [isBehind, loaded]);
  return loaded;
}

/** Milliseconds until a moment of Unix time, drawn afresh each second. */
export function useCountdown(tournament: Tournament, moment: number | null): number | null {
  const [, redraw] = useState({});
  const now = tournament.now + performance.now() - tournament.received;
  const left = moment === null ? null : Math.max(0, moment - now);
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => redraw({}), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return left;
}
