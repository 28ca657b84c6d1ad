// Who met whom. A round robin has a column for each opponent, and a Swiss one for each round.
import { t } from '@lingui/core/macro';
import { useKept } from '../../app/visits';
import { connection } from '../../net/session';
import { classes } from '../../ui/button';
import type { Standing, TournamentGame } from '../../wire/protocol';
import { points } from '../words';
import { EntrantName, signOf, toneOf } from './entrant';
import type { Whole, WholeProps } from './fetching';
import { PAGE, Pager } from './pager';
import { pointsName } from './scoring';
import { nameOf, resultName } from './words';
import './cross-table.css';

interface CellProps {
  whole: Whole;
  row: Standing;
  game: TournamentGame;
  /** The opponent's row is given, as the column doesn't tell it. */
  numbered: boolean;
}

function Meeting({ whole, row, game, numbered }: CellProps) {
  const mark = game.results?.[game.players.indexOf(row.player)] ?? '';
  const rival = whole.byPlayer.get(game.players.find((player) => player !== row.player) ?? '');
  const result = resultName(mark);
  const label = rival ? t`Against ${{ name: nameOf(rival) }}: ${result}` : result;
  const face = (
    <>
      {numbered && rival && <span class="soft small">{whole.standings.indexOf(rival) + 1}</span>}
      <span class={classes('mark', toneOf(mark))}>{signOf(mark) || '…'}</span>
      <span class="sr-only">{label}</span>
    </>
  );
  return game.room ? (
    <a class="meeting" href={`r/${game.room}`} title={label}>
      {face}
    </a>
  ) : (
    <span class="meeting" title={label}>
      {face}
    </span>
  );
}

export function CrossTable({ tournament: { system, rounds }, whole }: WholeProps) {
  const [chosen, setStart] = useKept('cross-table', 0);
  const isSwiss = system === 'swiss';
  const { standings, games } = whole;
  const start = isSwiss ? chosen : 0;
  const rows = isSwiss ? standings.slice(start, start + PAGE) : standings;
  const columns = Array.from({ length: isSwiss ? (rounds ?? 0) : standings.length }, (_, at) => at);
  const isIn = (game: TournamentGame, column: number) =>
    isSwiss ? game.round === column + 1 : game.players.includes(standings[column]?.player ?? '');
  return (
    <div class="card standings-box">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scrolls-across" tabIndex={0} aria-label={t`Cross-table`}>
        <table class="standings cross-table">
          <thead>
            <tr>
              <th class="cross-player">{t({ message: 'Player', context: 'column' })}</th>
              <th>{pointsName(system)}</th>
              {columns.map((column) => (
                <th key={column}>
                  {isSwiss
                    ? t({ message: `R${{ round: column + 1 }}`, comment: 'Short for a round.' })
                    : column + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => {
              const own = games.filter(({ players }) => players.includes(row.player));
              return (
                <tr
                  key={row.player}
                  class={classes(row.player === connection.player.value && 'mine')}
                >
                  <td class="cross-player">
                    <span class="standing-name">
                      <span class="soft">{start + at + 1}</span>
                      <EntrantName who={row} />
                    </span>
                  </td>
                  <td class="standing-points">{points(row.points)}</td>
                  {columns.map((column) =>
                    !isSwiss && column === at ? (
                      <td key={column} class="cross-self" />
                    ) : (
                      <td key={column}>
                        {own
                          .filter((game) => isIn(game, column))
                          .map((game) => (
                            <Meeting
                              key={game.round}
                              {...{ whole, row, game }}
                              numbered={isSwiss}
                            />
                          ))}
                      </td>
                    ),
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </section>
      {isSwiss && (
        <>
          <Pager start={start} total={standings.length} onChange={setStart} />
          <p class="cross-note soft small">{t`Each round shows the opponent’s row, and then the result.`}</p>
        </>
      )}
    </div>
  );
}
