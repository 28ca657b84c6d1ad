// How the engine's figures are drawn: on the moves, and as a bar beside the board.
import { formatNumber } from '../../i18n/formats';
import { classes } from '../../ui/button';
import { Icon } from '../../ui/icon';
import type { Findings, ValuedMove } from '../../wire/protocol';

/** In stones or discs. */
const NEARLY_AS_GOOD = 2;

/** A guess has a decimal where there is room for one, and an exact value never has. */
export function signed({ value, exact }: Pick<ValuedMove, 'value' | 'exact'>): string {
  const digits = exact || Math.abs(value) >= 9.95 ? 0 : 1;
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${value > 0 ? '+' : value < 0 ? '−' : ''}${formatNumber(Math.abs(value), options)}`;
}

/** Screen readers get the values from a list, so that a square's name doesn't keep changing. */
export function Value({ of, among }: { of: ValuedMove; among: Findings }) {
  const loss = (among.moves[0]?.value ?? 0) - of.value;
  const kind = of.grade ?? (loss ? loss <= NEARLY_AS_GOOD && 'good' : 'best');
  return (
    <span
      class={classes('value', kind && `value-${kind}`, of.exact && 'value-exact')}
      data-value={signed(of)}
    >
      {of.exact && <Icon name="check" />}
    </span>
  );
}

/** How the first seat stands. */
export interface Lead {
  margin: number;
  exact: boolean;
  standing: number;
}

interface GaugeProps {
  lead: Lead;
  label: string;
  colours: string[];
  nearest: number;
  /** It is of an earlier position. */
  stale: boolean;
}

export function Gauge({ lead, label, colours, nearest, stale }: GaugeProps) {
  const share = 50 + 50 * lead.standing * (nearest ? -1 : 1);
  const leader = lead.margin < 0 ? 1 : 0;
  return (
    <div
      class={classes('gauge', stale && 'stale')}
      role="img"
      aria-label={label}
      style={{ '--near': colours[nearest], '--far': colours[1 - nearest], '--share': `${share}%` }}
    >
      {!stale && (
        <span class={leader === nearest ? 'gauge-near' : 'gauge-far'}>
          {signed({ value: Math.abs(lead.margin), exact: lead.exact }).replace('+', '')}
        </span>
      )}
    </div>
  );
}
