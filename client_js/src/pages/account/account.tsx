import { t } from '@lingui/core/macro';
import { useTitle } from '../../app/router';
import { member } from '../../net/membership';
import { connection, MAX_NAME, printable } from '../../net/session';
import { Loading } from '../../ui/lazy';
import { toast } from '../../ui/notices';
import { Person } from '../../ui/person';
import type { Membership } from '../../wire/protocol';
import { useAccountDetails } from './details';
import { Field, Form, OwnUsername, PasswordField, type Typed } from './form';
import { Blocked, SignIns } from './lists';
import { OwnData } from './own-data';
import { Section } from './section';
import { SignOutButton } from './sign-out-button';

function ShownName({ name }: { name: string }) {
  async function save({ name = '' }: Typed) {
    await connection.request({ type: 'rename', name: printable(name) });
    toast(t`Your name is saved.`);
  }
  return (
    <Section title={t`Shown name`} text={t`Games in progress keep the name they began with.`}>
      <Form action={t`Save name`} onSubmit={save}>
        <Field
          key={name}
          label={t`Your name`}
          name="name"
          dir="auto"
          autocomplete="nickname"
          optional
          maxLength={MAX_NAME}
          defaultValue={name}
        />
      </Form>
    </Section>
  );
}

function Password({ own, onSaved }: { own: Membership; onSaved(): void }) {
  async function save({ old, password = '' }: Typed, form: HTMLFormElement) {
    await connection.request({ type: 'set_password', old, password });
    for (const field of form.querySelectorAll<HTMLInputElement>('.input')) field.value = '';
    toast(t`Your password is saved.`);
    onSaved();
  }
  return (
    <Section
      title={t`Password`}
      text={
        own.has_password
          ? t`Changing it signs you out on all other devices.`
          : t`You have none yet, so you would need a new card to sign in again.`
      }
    >
      <Form action={t`Save password`} onSubmit={save}>
        <OwnUsername />
        {!own.by_code && <PasswordField label={t`Present password`} name="old" />}
        <PasswordField label={t`New password`} name="password" isNew />
      </Form>
    </Section>
  );
}

export default function Account() {
  useTitle(t`My account`);
  const { details, error, refresh } = useAccountDetails();
  const own = member.value;
  if (!own || !details) return <Loading error={error} />;
  return (
    <div class="page narrow stack">
      <h1>{t`My account`}</h1>
      <div class="account-who">
        <Person name={own.name} member={own.username} bot={own.role === 'bot'} />
        <SignOutButton />
      </div>
      <ShownName name={own.name} />
      <Password own={own} onSaved={refresh} />
      <SignIns rows={details.sign_ins ?? []} onChange={refresh} />
      <Blocked rows={details.blocked ?? []} onChange={refresh} />
      <OwnData own={own} />
    </div>
  );
}
