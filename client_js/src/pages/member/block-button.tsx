import { t } from '@lingui/core/macro';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { brief, shownName } from '../../ui/names';
import { toastError } from '../../ui/notices';
import type { OnlineMember } from '../../wire/protocol';

interface Props {
  who: OnlineMember;
  isBlocked: boolean;
  onChange(): Promise<void>;
}

export function BlockButton({ who: { player, name }, isBlocked, onChange }: Props) {
  async function toggle(): Promise<void> {
    const question = {
      title: t`Block ${{ name: brief(shownName(name)) }}?`,
      text: t`They can’t challenge you, join your games or be paired with you, and you don’t see their chat.`,
      action: t`Block`,
    };
    if (!isBlocked && !(await confirm(question))) return;
    await connection.request({ type: 'block', player, lift: isBlocked });
    await onChange();
  }
  return (
    <Button icon="block" onClick={() => toggle().catch(toastError)}>
      {isBlocked ? t`Unblock` : t`Block`}
    </Button>
  );
}
