import { t } from '@lingui/core/macro';
import { useEffect } from 'preact/hooks';
import { Missing } from '../../app/missing';
import { useTitle } from '../../app/router';
import { sharedLink } from '../../app/shared-link';
import { useKept } from '../../app/visits';
import { Loading } from '../../ui/lazy';
import { ShareLink } from '../../ui/share';
import { Directing, directs, Unlisting } from './directing';
import { Downloads } from './downloads';
import { type Tournament, useTournament } from './follow';
import { Heading } from './heading';
import { OwnEntry } from './own-entry';
import { PAGE, pageOf } from './pager';
import { hasPodium, Podium } from './podium';
import { Progress } from './progress';
import { Results } from './results';
import { Scoring } from './scoring';
// So that a pairing need not wait for it.
import './taking';
import '../lobby/listings.css';
import './tournament.css';

interface Props {
  tournament: Tournament;
  start: number;
  onStart(start: number): void;
}

function Page({ tournament, start, onStart }: Props) {
  const { status, entrants } = tournament;
  useTitle(tournament.name);
  // Before the start, withdrawals can empty the last page.
  useEffect(() => {
    if (start && start >= entrants) onStart(pageOf(entrants - 1));
  }, [start, entrants]);
  return (
    <div class="page tournament">
      <Heading tournament={tournament} />
      {hasPodium(tournament) && <Podium tournament={tournament} />}
      <div class="stack">
        <section class="tournament-card card stack">
          <Progress tournament={tournament} />
          <OwnEntry tournament={tournament} />
        </section>
        {directs(tournament) && status !== 'over' && <Directing tournament={tournament} />}
      </div>
      <div class="stack tournament-main">
        {status === 'waiting' && (
          <section class="tournament-card card stack">
            <h2>{t`Invite players`}</h2>
            <ShareLink
              label={t`Link to the tournament`}
              link={sharedLink(`t/${tournament.tournament}`)}
            />
          </section>
        )}
        <Results {...{ tournament, start, onStart }} />
      </div>
      <div class="stack">
        <Scoring tournament={tournament} />
        {tournament.played > 0 && <Downloads tournament={tournament} />}
        <Unlisting tournament={tournament} />
      </div>
    </div>
  );
}

export default function TournamentPage({ id }: { id: string }) {
  const [start, onStart] = useKept('standings', 0);
  const { value: tournament, error } = useTournament(id, start, PAGE);
  if (error) return <Missing title={t`This tournament isn’t available`} text={error} />;
  return tournament ? <Page {...{ tournament, start, onStart }} /> : <Loading />;
}
