import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { connection, printable } from '../../net/session';
import { Dialog } from '../../ui/dialog';
import { DialogForm } from '../../ui/dialog-form';
import { TextField } from '../../ui/fields';
import { brief, shownName } from '../../ui/names';
import { toast } from '../../ui/notices';
import type { ChatLine } from '../../wire/protocol';
import { Quote } from './person';

const MAX_REASON = 300;

interface Props {
  player: string;
  name: string;
  /** Where it happened. A guest can be reported only with it. */
  room?: string;
  /** Reports this line of the room's chat, rather than its writer. */
  line?: ChatLine;
  onClose(): void;
}

export default function ReportDialog({ player, name, room, line, onClose }: Props) {
  const [reason, setReason] = useState('');
  const send = async () => {
    const subject = line ? { number: line.number } : { player };
    const given = printable(reason, MAX_REASON);
    await connection.request({ type: 'report', room, ...subject, reason: given });
    toast(t`Thank you. Your report has gone to the organisers.`);
  };
  const title = line ? t`Report this line` : t`Report ${{ name: brief(shownName(name)) }}`;
  return (
    <Dialog title={title} onClose={onClose}>
      <DialogForm action={t`Send the report`} onSubmit={send} onClose={onClose}>
        {line && <Quote text={line.text} />}
        <TextField
          label={t`What is wrong? (optional)`}
          hint={
            room
              ? t`Only organisers see your report, with your name and this room’s chat.`
              : t`Only organisers see your report, with your name.`
          }
          maxLength={MAX_REASON}
          value={reason}
          onChange={setReason}
        />
      </DialogForm>
    </Dialog>
  );
}
