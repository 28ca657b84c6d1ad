// A window on a tournament, which the socket keeps up to date.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Refused } from '../../net/http';
import { connection } from '../../net/session';
import type { Loaded } from '../../ui/lazy';
import { explain } from '../../ui/notices';
import type { TournamentFrame } from '../../wire/protocol';

const RETRY_AFTER = 1000;

export interface Tournament extends TournamentFrame {
  /** `performance.now()` as it came. With `now`, that times countdowns without the device's date. */
  received: number;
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
