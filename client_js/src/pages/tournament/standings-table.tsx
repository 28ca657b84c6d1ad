import { t } from '@lingui/core/macro';
import { connection } from '../../net/session';
import { classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import type { Standing } from '../../wire/protocol';
import { points } from '../words';
import { EntrantName, Sheet } from './entrant';
import type { Tournament } from './follow';
import { pointsName, tiebreakWords } from './scoring';
import { absenceOf } from './words';
import './standings-table.css';

const RESULTS_SHOWN = 9;

interface Props {
  tournament: Tournament;
  rows: Standing[];
  /** Makes the names buttons, and marks the viewer's own row. A wall has none. */
  onChoose?(row: Standing): void;
}

function Score({ tournament: { system, rounds }, row }: { tournament: Tournament; row: Standing }) {
  if (system !== 'knockout' || row.points <= (rounds ?? 0)) return <>{points(row.points)}</>;
  return (
    <span role="img" aria-label={t`Winner`}>
      <Icon name="trophy" />
    </span>
  );
}

export function StandingsTable({ tournament, rows, onChoose }: Props) {
  const { system, began } = tournament;
  const tiebreaks = began ? Object.keys(rows[0]?.tiebreaks ?? {}) : [];
  const Who = onChoose ? 'button' : 'div';
  return (
    <table class="standings" aria-label={t`Standings`}>
      <thead>
        <tr>
          <th class="standing-rank">
            <span aria-hidden="true">#</span>
            <span class="sr-only">{began ? t`Place` : t`Seed`}</span>
          </th>
          <th class="standing-player">{t({ message: 'Player', context: 'column' })}</th>
          {began && <th>{pointsName(system)}</th>}
          {tiebreaks.map(tiebreakWords).map(({ name, short }) => (
            <th key={name} class="tiebreak">
              <abbr title={name}>{short}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr
            key={row.player}
            class={classes(
              onChoose && row.player === connection.player.value && 'mine',
              (row.withdrawn || row.eliminated) && 'gone',
            )}
          >
            <td class="standing-rank">{began ? row.rank : row.seed}</td>
            <td class="standing-player">
              <Who class="standing-who" onClick={() => onChoose?.(row)}>
                <span class="standing-name">
                  <EntrantName who={row} />
                  <span class="soft small">{absenceOf(row) ?? row.rating}</span>
                </span>
                <Sheet results={row.results} system={system} most={RESULTS_SHOWN} />
              </Who>
            </td>
            {began && (
              <td class="standing-points">
                <Score tournament={tournament} row={row} />
              </td>
            )}
            {tiebreaks.map((id) => (
              <td key={id} class="tiebreak">
                {id === 'performance' ? row.tiebreaks[id] || '' : points(row.tiebreaks[id] ?? 0)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
