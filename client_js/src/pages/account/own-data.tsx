import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { startAfresh } from '../../app/sign-out';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { DownloadButton } from '../../ui/download-button';
import { useInputGuard } from '../../ui/input-guard';
import type { Membership } from '../../wire/protocol';
import { Form, OwnUsername, PasswordField, type Typed } from './form';
import { Section } from './section';

async function deleteAccount({ password }: Typed): Promise<void> {
  await connection.request({ type: 'delete_account', password });
  await startAfresh('sign-in?deleted');
}

function Deletion({ own, onClose }: { own: Membership; onClose(): void }) {
  return (
    <Dialog title={t`Delete your account?`} onClose={onClose}>
      <div {...useInputGuard()}>
        <Form action={t`Delete my account for good`} danger onSubmit={deleteAccount}>
          <p>{t`Your username, your sign-ins and your chat lines are deleted, and your unfinished games end. This can’t be taken back.`}</p>
          <p class="soft">{t`Your games stay for your opponents, under no name. Organisers keep their reports and their log.`}</p>
          <OwnUsername />
          {!own.by_code && <PasswordField label={t`Password`} name="password" />}
        </Form>
      </div>
    </Dialog>
  );
}

export function OwnData({ own }: { own: Membership }) {
  const [deleting, setDeleting] = useState(false);
  return (
    <Section
      title={t`Your data`}
      text={t`One file holds your account, your chat lines and your games.`}
    >
      <DownloadButton path="api/account/data" file="parlour-account.json">
        {t`Download my data`}
      </DownloadButton>
      <Button kind="danger" onClick={() => setDeleting(true)}>
        {t`Delete my account`}
      </Button>
      {deleting && <Deletion own={own} onClose={() => setDeleting(false)} />}
    </Section>
  );
}
