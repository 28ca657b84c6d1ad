// The rounds' games, and one player's.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { connection } from '../../net/session';
import { Button, classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import { Loading } from '../../ui/lazy';
import type { TournamentGame } from '../../wire/protocol';
import { points } from '../words';
import { directs } from './directing';
import { EntrantName, signOf, toneOf } from './entrant';
import { useGamePage, type WhichGames } from './fetching';
import type { Tournament } from './follow';
import { Overrule } from './overrule';
import { Pager } from './pager';
import { resultName, roundName } from './words';
import './games.css';

function Outcome({
  game: { results = '', points: scored, players },
  isOver,
}: {
  game: TournamentGame;
  isOver: boolean;
}) {
  if (players.length === 1) return <span class="soft small">{resultName(results)}</span>;
  if (!scored) {
    return isOver ? (
      <span class="soft small">{t`Not counted`}</span>
    ) : (
      <span class="game-live small">
        <Icon name="eye" /> {t`Watch`}
      </span>
    );
  }
  return [...results].map((mark, seat) => (
    <span key={seat} class={classes('mark', toneOf(mark))} title={resultName(mark)}>
      {'+-'.includes(mark) ? signOf(mark) : points(scored[seat] ?? 0)}
    </span>
  ));
}

/** A round's games, a player's, or with neither all of them. */
export function GameList({ tournament, ...which }: WhichGames & { tournament: Tournament }) {
  const [start, setStart] = useState(0);
  const [disputed, setDisputed] = useState<TournamentGame | null>(null);
  const { value: page, error } = useGamePage(tournament, which, start);
  if (!page) return <Loading error={error} />;
  if (!page.total) return <p class="tournament-empty soft">{t`No game has been paired yet.`}</p>;
  const canOverrule = directs(tournament) && tournament.ending !== 'cancelled';
  const me = connection.player.value ?? '';
  return (
    <>
      <ul class="tournament-games">
        {page.games.map((game) => {
          const Face = game.room ? 'a' : 'div';
          const [first, second] = game.seats ?? [];
          return (
            <li
              key={game.room ?? `${game.round} ${game.board}`}
              class={classes(!which.player && game.players.includes(me) && 'mine')}
            >
              <Face class="tournament-game" href={game.room ? `r/${game.room}` : undefined}>
                <span class="soft small">{which.round ? game.board + 1 : game.round}</span>
                <EntrantName who={first} />
                <span class="game-outcome">
                  <Outcome game={game} isOver={tournament.status === 'over'} />
                  {game.overruled && <span class="game-overruled soft">{t`overruled`}</span>}
                </span>
                {second && <EntrantName who={second} />}
              </Face>
              {canOverrule && (
                <Button
                  small
                  kind="quiet"
                  icon="flag"
                  label={t`Overrule the result`}
                  disabled={!game.room}
                  onClick={() => setDisputed(game)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <Pager start={start} total={page.total} onChange={setStart} />
      {disputed && (
        <Overrule tournament={tournament} game={disputed} onClose={() => setDisputed(null)} />
      )}
    </>
  );
}

export function Rounds({ tournament }: { tournament: Tournament }) {
  // Null follows the latest.
  const [chosen, setChosen] = useKept<number | null>('round', null);
  const latest = tournament.round;
  // An arena has no rounds.
  if (!latest) {
    return (
      <div class="card standings-box">
        <GameList tournament={tournament} />
      </div>
    );
  }
  const round = chosen ?? latest;
  const go = (to: number) => setChosen(to >= latest ? null : Math.max(1, to));
  return (
    <div class="card standings-box">
      <div class="round-chooser">
        <Button
          kind="quiet"
          icon="previous"
          label={t`Previous round`}
          aria-disabled={round === 1}
          onClick={() => go(round - 1)}
        />
        <h2>{roundName(tournament, round)}</h2>
        <Button
          kind="quiet"
          icon="next"
          label={t`Next round`}
          aria-disabled={round === latest}
          onClick={() => go(round + 1)}
        />
      </div>
      <GameList key={round} {...{ tournament, round }} />
    </div>
  );
}
