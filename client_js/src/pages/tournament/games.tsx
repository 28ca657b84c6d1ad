// The rounds' games, and one player's.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { connection } from '../../net/session';
import { Button, classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import type { TournamentGame } from '../../wire/protocol';
import { points } from '../words';
import { directs } from './directing';
import { EntrantName, signOf, toneOf } from './entrant';
import type { Tournament, Whole } from './follow';
import { Overrule } from './overrule';
import { PAGE, Pager, pageOf } from './pager';
import { resultName, roundName } from './words';
import './games.css';

export interface WholeProps {
  tournament: Tournament;
  whole: Whole;
}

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

interface ListProps extends WholeProps {
  games: TournamentGame[];
  /** Each row says which round it is of. */
  numbered?: boolean;
}

export function GameList({ tournament, whole, games, numbered }: ListProps) {
  const [chosen, setChosen] = useState(0);
  const [disputed, setDisputed] = useState<TournamentGame | null>(null);
  const start = Math.min(chosen, pageOf(games.length - 1));
  const canOverrule = directs(tournament) && tournament.ending !== 'cancelled';
  const me = connection.player.value ?? '';
  return (
    <>
      <ul class="tournament-games">
        {games.slice(start, start + PAGE).map((game) => {
          const Face = game.room ? 'a' : 'div';
          const [first, second] = game.players.map((player) => whole.byPlayer.get(player));
          return (
            <li
              key={game.room ?? `${game.round} ${game.board}`}
              class={classes(!numbered && game.players.includes(me) && 'mine')}
            >
              <Face class="tournament-game" href={game.room ? `r/${game.room}` : undefined}>
                <span class="soft small">
                  {numbered || tournament.system === 'arena' ? game.round : game.board + 1}
                </span>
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
      <Pager start={start} total={games.length} onChange={setChosen} />
      {disputed && (
        <Overrule {...{ tournament, whole }} game={disputed} onClose={() => setDisputed(null)} />
      )}
    </>
  );
}

export function Rounds({ tournament, whole }: WholeProps) {
  // Null follows the latest.
  const [chosen, setChosen] = useKept<number | null>('round', null);
  const latest = whole.games.at(-1)?.round;
  if (!latest) return <p class="listings-empty soft">{t`No game has been paired yet.`}</p>;
  if (tournament.system === 'arena') {
    return (
      <div class="card standings-box">
        <GameList {...{ tournament, whole }} games={whole.games.toReversed()} />
      </div>
    );
  }
  const round = chosen ?? latest;
  const go = (to: number) => setChosen(to >= latest ? null : Math.max(1, to));
  const games = whole.games.filter((game) => game.round === round);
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
      <GameList
        key={round}
        {...{ tournament, whole }}
        games={games.sort((a, b) => a.board - b.board)}
      />
    </div>
  );
}
