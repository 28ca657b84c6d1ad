import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { signOut } from '../../app/sign-out';
import { member } from '../../net/membership';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';

export function SignOutButton() {
  const [busy, setBusy] = useState(false);
  async function leave() {
    const question = {
      title: t`Sign out without a password?`,
      text: t`You will need a new card from an organiser to sign in again. You can set a password in My account.`,
      action: t`Sign out`,
    };
    if (busy || !(member.value?.has_password || (await confirm(question)))) return;
    setBusy(true);
    await signOut();
  }
  return (
    <Button icon={busy ? undefined : 'leave'} aria-busy={busy} onClick={leave}>
      {busy && <span class="spinner" />}
      {t`Sign out`}
    </Button>
  );
}
