import { t } from '@lingui/core/macro';
import { connection } from '../../net/session';
import { classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import { EntrantName, Sheet } from './entrant';
import type { WholeProps } from './games';
import { type Match, matchesOf } from './matches';
import { resultName, roundName } from './words';
import './bracket.css';

function MatchCard({ match: { players, games }, round }: { match: Match; round: number }) {
  const last = games.at(-1);
  const isLive = !!last && !last.points;
  const Face = last?.room ? 'a' : 'div';
  return (
    <Face
      class={classes('match', isLive && 'live')}
      href={last?.room ? `r/${last.room}` : undefined}
    >
      {players.map((who, side) => {
        if (!who) {
          return (
            <span key={side} class="match-side soft small">
              {last && resultName('U')}
            </span>
          );
        }
        const marks = games.map(
          (game) => game.room && game.results?.[game.players.indexOf(who.player)],
        );
        return (
          <span
            key={side}
            class={classes(
              'match-side',
              who.eliminated && who.points === round && 'out',
              who.player === connection.player.value && 'mine',
            )}
          >
            <span class="soft small">{who.seed}</span>
            <EntrantName who={who} />
            <Sheet results={marks.join('')} system="knockout" most={3} />
            {isLive && !side && (
              <span class="game-live" role="img" aria-label={t`In play`}>
                <Icon name="eye" />
              </span>
            )}
          </span>
        );
      })}
    </Face>
  );
}

export function Bracket({ tournament, whole }: WholeProps) {
  return (
    <div class="card standings-box">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="bracket scrolls-across" tabIndex={0} aria-label={t`Bracket`}>
        {matchesOf(whole, tournament.rounds ?? 0).map((matches, at) => (
          <div key={at} class="bracket-round">
            <h2>{roundName(tournament, at + 1)}</h2>
            <ol>
              {matches.map((match, board) => (
                <li key={board}>
                  <MatchCard match={match} round={at + 1} />
                </li>
              ))}
            </ol>
          </div>
        ))}
      </section>
    </div>
  );
}
