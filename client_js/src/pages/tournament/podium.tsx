import { t } from '@lingui/core/macro';
import { useEffect } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { Icon } from '../../ui/icon';
import type { Standing } from '../../wire/protocol';
import { points } from '../words';
import { EntrantName } from './entrant';
import type { Tournament } from './follow';
import './podium.css';

/** On one step, where a rank is shared. */
const MOST_NAMES = 3;

export function hasPodium({ status, ending, played }: Tournament): boolean {
  return status === 'over' && ending !== 'cancelled' && played > 0;
}

export function Podium({ tournament }: { tournament: Tournament }) {
  // It stays while a later page of the standings is shown, and when Back returns to one.
  const [kept, keep] = useKept<Standing[]>('leaders', []);
  const leaders = tournament.start ? kept : tournament.standings;
  useEffect(() => keep(leaders), [leaders]);
  const steps = [1, 2, 3]
    .map((rank) => ({ rank, rows: leaders.filter((row) => row.rank === rank) }))
    .filter(({ rows }) => rows[0]?.points);
  if (!steps.length) return null;
  return (
    <ol class="podium felt card" aria-label={t`Podium`}>
      {steps.map(({ rank, rows }) => (
        <li key={rank} class={`podium-${rank}`}>
          <Icon name="trophy" />
          {rows.slice(0, MOST_NAMES).map((row) => (
            <EntrantName key={row.player} who={row} />
          ))}
          {rows.length > MOST_NAMES && <span class="soft small">{t`and others`}</span>}
          <span class="podium-step">
            <strong>
              <span class="sr-only">{t`Place`} </span>
              {rank}
            </strong>
            {tournament.system !== 'knockout' && (
              <span>{t`Points: ${{ points: points(rows[0]?.points ?? 0) }}`}</span>
            )}
          </span>
        </li>
      ))}
    </ol>
  );
}
