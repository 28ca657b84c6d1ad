// The viewer's part in a tournament: the way in, their place and next game, and the way out.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { NameField } from '../../app/name-field';
import { formatNumber } from '../../i18n/formats';
import { Problem } from '../../i18n/problem';
import { member } from '../../net/membership';
import { playerName } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { explain } from '../../ui/notices';
import type { Own } from '../../wire/protocol';
import { points } from '../words';
import type { Tournament } from './follow';
import { act, send } from './requests';
import { pointsName } from './scoring';
import { nameOf, roundName } from './words';

function Enter({ tournament }: { tournament: Tournament }) {
  const [problem, setProblem] = useState<Error | null>(null);
  const guard = useInputGuard();
  function enter(event: Event) {
    event.preventDefault();
    // Standings full of "Guest" would tell nobody anything.
    if (!member.value && !playerName.value) setProblem(new Problem(() => t`Give your name first.`));
    else send(tournament, { type: 'join_tournament' }).catch(setProblem);
  }
  if (tournament.rated && !member.value) {
    return (
      <div class="stack own-entry">
        <p>{t`It is rated, so only members can enter.`}</p>
        <LinkButton kind="primary" href="sign-in">
          {t`Sign in`}
        </LinkButton>
      </div>
    );
  }
  return (
    <form class="stack own-entry" onSubmit={enter} {...guard}>
      <NameField />
      {problem && (
        <p class="problem" role="alert">
          {explain(problem)}
        </p>
      )}
      <Button type="submit" kind="primary" icon="play">
        {t`Enter the tournament`}
      </Button>
    </form>
  );
}

function whatComesNext(tournament: Tournament, own: Own): string {
  const { status, system, round, rounds, clock } = tournament;
  const { standing, game, next_opponent } = own;
  const rival = game?.seats?.find(({ player }) => player !== standing.player);
  if (rival && !game?.points) return t`Your game against ${{ name: nameOf(rival) }} is under way.`;
  if (standing.withdrawn === 'removed') return t`The director has removed you.`;
  if (standing.eliminated) return t`You are out. You can stay and watch.`;
  if (standing.withdrawn === 'forfeits') return t`You were withdrawn after two forfeits running.`;
  if (standing.withdrawn) return t`You have withdrawn.`;
  if (status === 'waiting') {
    return clock.days
      ? t`You have entered. Your games will appear under “My games”.`
      : t`You have entered. Keep this site open, and you will be taken to each game.`;
  }
  if (system === 'arena') {
    return standing.doubled
      ? t`Waiting for a free opponent. Your next game counts double.`
      : t`Waiting for a free opponent.`;
  }
  if (game && !rival && tournament.running) return t`You have a bye in this round.`;
  if (round === rounds) return t`You have no more games to play.`;
  return next_opponent
    ? t`You play ${{ name: nameOf(next_opponent) }} in round ${{ round: round + 1 }}.`
    : t`You will be paired for round ${{ round: round + 1 }}.`;
}

async function withdraw(tournament: Tournament): Promise<void> {
  const question = {
    title: t`Withdraw from the tournament?`,
    text:
      tournament.system === 'knockout'
        ? t`A game in play goes on. If you miss a round, you are out.`
        : t`A game in play goes on. You can return, but the rounds that you miss score nothing.`,
    action: t({ message: 'Withdraw', context: 'from a tournament' }),
  };
  const isHarmless = tournament.status === 'waiting' || tournament.system === 'arena';
  if (isHarmless || (await confirm(question))) act(tournament, { type: 'leave_tournament' });
}

function Entered({ tournament, own }: { tournament: Tournament; own: Own }) {
  const { status, system, entrants, rounds } = tournament;
  const { standing, game } = own;
  const room = status !== 'over' && !game?.points && game?.room;
  const canChoose = status !== 'over' && !standing.eliminated && standing.withdrawn !== 'removed';
  const guard = useInputGuard(`${room} ${standing.withdrawn}`);
  const score =
    system === 'knockout'
      ? roundName(tournament, Math.min(standing.points, rounds ?? 0) || 1)
      : points(standing.points);
  return (
    <div class="stack own-entry">
      {status !== 'waiting' && (
        <dl class="figures">
          <div>
            <dt>{t`Your place`}</dt>
            <dd>{t`${{ rank: formatNumber(standing.rank) }} of ${{ players: formatNumber(entrants) }}`}</dd>
          </div>
          <div>
            <dt>{pointsName(system)}</dt>
            <dd>{score}</dd>
          </div>
        </dl>
      )}
      {status !== 'over' && <p role="status">{whatComesNext(tournament, own)}</p>}
      {(room || canChoose) && (
        <div class="row" {...guard}>
          {room && (
            <LinkButton kind="primary" icon="play" href={`r/${room}`}>
              {t`Go to your game`}
            </LinkButton>
          )}
          {canChoose &&
            (standing.withdrawn ? (
              <Button kind="primary" onClick={() => act(tournament, { type: 'join_tournament' })}>
                {t`Return to the tournament`}
              </Button>
            ) : (
              <Button icon="leave" onClick={() => withdraw(tournament)}>
                {t({ message: 'Withdraw', context: 'from a tournament' })}
              </Button>
            ))}
        </div>
      )}
    </div>
  );
}

export function OwnEntry({ tournament }: { tournament: Tournament }) {
  if (tournament.you) return <Entered tournament={tournament} own={tournament.you} />;
  if (tournament.open) return <Enter tournament={tournament} />;
  return tournament.status === 'over' ? null : (
    <p class="own-entry soft">{t`It takes no more entries, but you can watch.`}</p>
  );
}
