import { t } from '@lingui/core/macro';
import type { GameInfo } from '../../games/catalog';
import { LinkButton } from '../../ui/button';
import { TournamentList, useUnfinished } from './list';

const SHOWN = 4;

export function LobbyTournaments({ games }: { games: GameInfo[] }) {
  const { value: tournaments } = useUnfinished();
  if (!tournaments) return null;
  return (
    <TournamentList
      title={t`Tournaments`}
      tournaments={tournaments.slice(0, SHOWN)}
      games={games}
      empty={t`No tournament is listed just now.`}
    >
      <div class="row">
        <LinkButton icon="plus" href="tournaments/new">
          {t`New tournament`}
        </LinkButton>
        <LinkButton icon="trophy" href="tournaments">
          {t`All tournaments`}
        </LinkButton>
      </div>
    </TournamentList>
  );
}
