import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/button';
import type { OnlineMember } from '../../wire/protocol';
import ReportDialog from '../organise/report-dialog';

export function ReportPlayer({ who: { player, name } }: { who: OnlineMember }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="flag" onClick={() => setOpen(true)}>
        {t({ message: 'Report', context: 'verb' })}
      </Button>
      {open && <ReportDialog player={player} name={name} onClose={() => setOpen(false)} />}
    </>
  );
}
