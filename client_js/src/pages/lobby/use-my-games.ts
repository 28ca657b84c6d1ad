import { useEffect, useState } from 'preact/hooks';
import { connection } from '../../net/session';
import { useWindowEvent } from '../../ui/events';
import type { Loaded } from '../../ui/lazy';
import { explain } from '../../ui/notices';
import type { Listing } from '../../wire/protocol';

const REFRESH_EVERY = 15_000;

export function useMyGames(): Loaded<Listing[]> {
  const [loaded, setLoaded] = useState<Loaded<Listing[]>>({});
  const refresh = () =>
    connection.request({ type: 'my_games' }).then(
      ({ games }) => setLoaded({ value: games ?? [] }),
      (error) => setLoaded(({ value }) => ({ value, error: explain(error) })),
    );
  useWindowEvent('focus', refresh);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_EVERY);
    const stop = connection.onEverySocket(refresh);
    return () => {
      clearInterval(timer);
      stop();
    };
  }, []);
  return loaded;
}
