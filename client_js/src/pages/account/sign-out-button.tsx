import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { startAfresh } from '../../app/sign-out';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';

export function SignOutButton() {
  const [busy, setBusy] = useState(false);
  async function signOut() {
    const question = {
      title: t`Sign out without a password?`,
      text: t`You will need a new card from an organiser to sign in again. You can set a password in My account.`,
      action: t`Sign out`,
    };
    if (busy || !(member.value?.has_password || (await confirm(question)))) return;
    setBusy(true);
    // Even if the server can't be told, whoever comes next must not find the member here.
    await connection.request({ type: 'sign_out' }).catch(() => {});
    await startAfresh();
  }
  return (
    <Button icon={busy ? undefined : 'leave'} aria-busy={busy} onClick={signOut}>
      {busy && <span class="spinner" />}
      {t`Sign out`}
    </Button>
  );
}
