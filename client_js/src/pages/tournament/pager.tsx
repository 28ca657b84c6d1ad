import { t } from '@lingui/core/macro';
import { formatNumber } from '../../i18n/formats';
import { Button } from '../../ui/button';
import type { IconName } from '../../ui/icon';

export const PAGE = 20;

/** The first row of the page that holds `row`. */
export function pageOf(row: number): number {
  return Math.max(0, row - (row % PAGE));
}

interface Props {
  start: number;
  total: number;
  onChange(start: number): void;
}

export function Pager({ start, total, onChange }: Props) {
  if (total <= PAGE) return null;
  const last = pageOf(total - 1);
  // A disabled button would drop the keyboard's focus.
  const step = (icon: IconName, label: string, to: number) => (
    <Button
      small
      kind="quiet"
      {...{ icon, label }}
      aria-disabled={to === start}
      onClick={() => onChange(to)}
    />
  );
  const [from, to] = [formatNumber(start + 1), formatNumber(Math.min(total, start + PAGE))];
  return (
    <div class="tournament-pager">
      {step('first', t`First page`, 0)}
      {step('previous', t`Previous page`, Math.max(0, start - PAGE))}
      <span class="small" role="status">{t`${from}–${to} of ${{ all: formatNumber(total) }}`}</span>
      {step('next', t`Next page`, Math.min(last, start + PAGE))}
      {step('last', t`Last page`, last)}
    </div>
  );
}
