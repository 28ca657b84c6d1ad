import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { connection, printable } from '../../net/session';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { brief, shownName } from '../../ui/names';
import { toast } from '../../ui/notices';
import type { OnlineMember } from '../../wire/protocol';
import { Field, Form, type Typed } from '../account/form';

const MAX_REASON = 300;

export function ReportPlayer({ who: { player, name } }: { who: OnlineMember }) {
  const [open, setOpen] = useState(false);
  const guard = useInputGuard(open);
  async function send({ reason = '' }: Typed): Promise<void> {
    await connection.request({ type: 'report', player, reason: printable(reason, MAX_REASON) });
    setOpen(false);
    toast(t`Thank you. The organisers have your report.`);
  }
  return (
    <>
      <Button icon="flag" onClick={() => setOpen(true)}>
        {t({ message: 'Report', context: 'verb' })}
      </Button>
      {open && (
        <Dialog
          title={t`Report ${{ name: brief(shownName(name)) }}`}
          onClose={() => setOpen(false)}
        >
          <div {...guard}>
            <Form action={t`Send report`} onSubmit={send}>
              <Field
                label={t`What happened?`}
                name="reason"
                dir="auto"
                autocomplete="off"
                maxLength={MAX_REASON}
                hint={t`Only the organisers read this.`}
              />
            </Form>
          </div>
        </Dialog>
      )}
    </>
  );
}
