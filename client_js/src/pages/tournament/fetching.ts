// What the socket doesn't send by itself, and so is fetched again as the tournament changes.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { get } from '../../net/http';
import { connection } from '../../net/session';
import type { Loaded } from '../../ui/lazy';
import { explain } from '../../ui/notices';
import type { Person, Standing, TournamentGame } from '../../wire/protocol';
import type { Tournament } from './follow';
import { PAGE } from './pager';

const [SHORTEST_REST, RETRY_AFTER] = [500, 2000];

interface Source<Value> {
  /** Another subject is fetched at once, and null not at all. The last value stays meanwhile. */
  subject: string | null;
  /** Milliseconds between fetches. */
  rest: number;
  load(): Promise<Value>;
}

function useFetched<Value extends { version: number }>(
  { version }: Tournament,
  { subject, rest, load }: Source<Value>,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  const pace = useMemo(() => ({ version: -1, next: 0, isBusy: false, isWanted: true }), [subject]);
  useEffect(
    () => () => {
      pace.isWanted = false;
    },
    [pace],
  );
  const isBehind = subject !== null && pace.version < version;
  useEffect(() => {
    if (!isBehind || pace.isBusy) return;
    const fetch = async () => {
      pace.isBusy = true;
      const news: Loaded<Value> = await load().then(
        (value) => ({ value }),
        (error) => ({ value: loaded.value, error: explain(error) }),
      );
      if (!news.error && news.value) pace.version = news.value.version;
      pace.next = performance.now() + (news.error ? RETRY_AFTER : Math.max(SHORTEST_REST, rest));
      pace.isBusy = false;
      if (pace.isWanted) setLoaded(news);
    };
    const timer = setTimeout(fetch, pace.next - performance.now());
    return () => clearTimeout(timer);
  }, [isBehind, loaded, pace]);
  return loaded;
}

export interface Whole {
  version: number;
  standings: Standing[];
  games: TournamentGame[];
  byPlayer: Map<string, Standing>;
}

export interface WholeProps {
  tournament: Tournament;
  whole: Whole;
}

/** Every standing and game, fetched while `wanted`. */
export function useWhole(tournament: Tournament, wanted: boolean): Loaded<Whole> {
  const { entrants, played } = tournament;
  return useFetched(tournament, {
    subject: wanted ? 'whole' : null,
    // A whole field may be looking from one address, and must leave its budget for their rooms.
    rest: Math.max(100 * entrants, 10 * played),
    async load() {
      const whole = await get<Omit<Whole, 'byPlayer'>>(`api/tournaments/${tournament.tournament}`);
      return { ...whole, byPlayer: new Map(whole.standings.map((row) => [row.player, row])) };
    },
  });
}

export interface WhichGames {
  round?: number;
  player?: string;
}

export function useGamePage(tournament: Tournament, which: WhichGames, start: number) {
  const asked = { tournament: tournament.tournament, ...which, start, count: PAGE };
  return useFetched(tournament, {
    subject: JSON.stringify(asked),
    rest: 3 * tournament.entrants,
    async load() {
      const page = await connection.request({ type: 'tournament_games', ...asked });
      return { games: page.pairings ?? [], total: page.count ?? 0, version: page.version ?? 0 };
    },
  });
}

/** Those removed before the start. Only someone who directs may ask. */
export function useStruckOff(tournament: Tournament): Person[] {
  const { value } = useFetched(tournament, {
    subject: 'struck off',
    rest: 3 * tournament.entrants,
    async load() {
      const { tournament: id, version } = tournament;
      const { struck_off } = await connection.request({ type: 'struck_off', tournament: id });
      return { people: struck_off ?? [], version };
    },
  });
  return value?.people ?? [];
}
