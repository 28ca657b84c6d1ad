import { plural } from '@lingui/core/macro';
import { openReports } from './site';

export function ReportCount() {
  const open = openReports.value;
  if (!open) return null;
  return (
    <span
      class="count"
      role="img"
      aria-label={plural(open, { one: '# open report', other: '# open reports' })}
    >
      {open}
    </span>
  );
}
