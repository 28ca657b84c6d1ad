import { t } from '@lingui/core/macro';
import { useEffect, useState } from 'preact/hooks';
import { useTitle } from '../../app/router';
import { type GameInfo, listGames } from '../../games/catalog';
import { connection } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import { toastError } from '../../ui/notices';
import type { ListedTournament } from '../../wire/protocol';
import { isOwn, TournamentList, useUnfinished } from './list';

interface FinishedProps {
  title: string;
  finished: 'listed' | 'mine';
  games: GameInfo[];
}

function Finished({ title, finished, games }: FinishedProps) {
  const [shown, setShown] = useState<ListedTournament[]>([]);
  const [cursor, setCursor] = useState<string | null>(null);
  const load = () =>
    connection.request({ type: 'tournaments', finished, cursor }).then(({ tournaments, next }) => {
      setShown([...shown, ...(tournaments ?? [])]);
      setCursor(next ?? null);
    }, toastError);
  useEffect(() => void load(), []);
  return (
    <TournamentList {...{ title, games }} tournaments={shown}>
      {cursor && <Button onClick={load}>{t`Show more`}</Button>}
    </TournamentList>
  );
}

export default function Tournaments() {
  useTitle(t`Tournaments`);
  const { value: games, error } = useLoaded(listGames);
  const unfinished = useUnfinished();
  const all = unfinished.value;
  return (
    <div class="page narrow stack">
      <div class="row tournaments-heading">
        <h1>{t`Tournaments`}</h1>
        <LinkButton kind="primary" icon="plus" href="tournaments/new">
          {t`New tournament`}
        </LinkButton>
      </div>
      {games && all ? (
        <>
          <TournamentList
            title={t`Your tournaments`}
            tournaments={all.filter(isOwn)}
            games={games}
          />
          <TournamentList
            title={t`Open or under way`}
            tournaments={all.filter((one) => !isOwn(one))}
            games={games}
            empty={all.length ? undefined : t`No tournament is listed just now.`}
          />
          <Finished title={t`Your past tournaments`} finished="mine" games={games} />
          <Finished title={t`Past tournaments`} finished="listed" games={games} />
        </>
      ) : (
        <Loading error={error ?? unfinished.error} />
      )}
    </div>
  );
}
