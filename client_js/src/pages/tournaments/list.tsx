import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameInfo } from '../../games/catalog';
import { dateAndTime } from '../../i18n/formats';
import { connection } from '../../net/session';
import { classes } from '../../ui/button';
import type { Loaded } from '../../ui/lazy';
import { explain } from '../../ui/notices';
import type { ListedTournament } from '../../wire/protocol';
import { RowFace } from '../lobby/row';
import { playerCount, stageOf, termsOf } from '../tournament/words';
import './list.css';

const REFRESH_EVERY = 10_000;

export function isOwn({ entered, director }: ListedTournament): boolean {
  return entered || director.player === connection.player.value;
}

/** One's own and the listed ones. */
export function useUnfinished(): Loaded<ListedTournament[]> {
  const [loaded, setLoaded] = useState<Loaded<ListedTournament[]>>({});
  useEffect(() => {
    const ask = () =>
      connection.request({ type: 'tournaments' }).then(
        ({ tournaments }) => setLoaded({ value: tournaments ?? [] }),
        (error) => setLoaded(({ value }) => ({ value, error: explain(error) })),
      );
    const timer = setInterval(() => document.hidden || ask(), REFRESH_EVERY);
    const stop = connection.onEverySocket(ask);
    return () => {
      clearInterval(timer);
      stop();
    };
  }, []);
  return loaded;
}

function standingOf(one: ListedTournament): string {
  if (one.status === 'over') return one.ending === 'cancelled' ? t`Cancelled` : t`Results`;
  if (one.entered) return t({ message: 'Entered', context: 'tournament' });
  return one.status === 'waiting' ? t({ message: 'Enter', context: 'tournament' }) : t`Watch`;
}

function Row({ one, game }: { one: ListedTournament; game?: GameInfo }) {
  const { status, starts, ends, entrants, entered } = one;
  const moment = status === 'over' ? ends : starts;
  const when = status === 'playing' ? stageOf(one) : moment && dateAndTime(moment);
  return (
    <a
      class={classes('listing', status !== 'over' && entered && 'mine')}
      href={`t/${one.tournament}`}
    >
      <RowFace
        game={one.game}
        title={<bdi translate={false}>{one.name}</bdi>}
        facts={termsOf(one, game?.name ?? one.game)}
        notes={[playerCount(entrants), ...(when ? [when] : [])]}
        standing={standingOf(one)}
        calling={status === 'waiting' && !entered}
      />
    </a>
  );
}

interface Props {
  title: string;
  tournaments: ListedTournament[];
  games: GameInfo[];
  /** Shown when there are none. */
  empty?: string;
  /** Under the list. */
  children?: ComponentChildren;
}

export function TournamentList({ title, tournaments, games, empty, children }: Props) {
  if (!tournaments.length && !empty) return null;
  return (
    <section class="listings tournament-list" aria-label={title}>
      <h2>{title}</h2>
      {tournaments.length ? (
        <ul class="card">
          {tournaments.map((one) => (
            <li key={one.tournament}>
              <Row one={one} game={games.find(({ id }) => id === one.game)} />
            </li>
          ))}
        </ul>
      ) : (
        <p class="listings-empty soft">{empty}</p>
      )}
      {children}
    </section>
  );
}
