import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { connection } from '../../net/session';
import { Button, classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import { EntrantName, Sheet } from './entrant';
import type { WholeProps } from './fetching';
import { type Match, matchesOf } from './matches';
import { resultName, roundName } from './words';
import './bracket.css';

/** These always show. An earlier round would stretch the bracket far beyond the screen. */
const LAST_ROUNDS = 4;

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
  const [rounds, latest] = [tournament.rounds ?? 0, Math.max(1, tournament.round)];
  const [chosen, setFirst] = useKept<number | null>('first round', null);
  const first = chosen ?? Math.min(latest, Math.max(1, rounds - LAST_ROUNDS + 1));
  const box = useRef<HTMLElement>(null);
  // A phone has room for less than two rounds, and should show the one that matters.
  useLayoutEffect(() => {
    const frame = box.current?.getBoundingClientRect();
    const column = box.current?.children[chosen ? 0 : latest - first]?.getBoundingClientRect();
    if (frame && column)
      box.current?.scrollBy((column.left + column.right - frame.left - frame.right) / 2, 0);
  }, [latest, chosen]);
  return (
    <div class="card standings-box">
      {first > 1 && (
        <Button kind="quiet" icon="previous" onClick={() => setFirst(first - 1)}>
          {t`Previous round`}
        </Button>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={box} class="bracket scrolls-across" tabIndex={0} aria-label={t`Bracket`}>
        {matchesOf(whole, rounds)
          .slice(first - 1)
          .map((matches, at) => (
            <div key={first + at} class="bracket-round">
              <h2>{roundName(tournament, first + at)}</h2>
              <ol>
                {matches.map((match, board) => (
                  <li key={board}>
                    <MatchCard match={match} round={first + at} />
                  </li>
                ))}
              </ol>
            </div>
          ))}
      </section>
    </div>
  );
}
