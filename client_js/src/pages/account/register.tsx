import { t } from '@lingui/core/macro';
import { redirect } from '../../app/router';
import { member, site } from '../../net/membership';
import { connection } from '../../net/session';
import { thisDevice } from '../../net/sign-in';
import { LinkButton } from '../../ui/button';
import { Loading } from '../../ui/lazy';
import { toast } from '../../ui/notices';
import { Door } from './door';
import { destination, doorTo } from './entering';
import { Form, PasswordField, type Typed, UsernameField } from './form';
import { SignedIn } from './signed-in';

async function register({ username = '', password = '' }: Typed): Promise<void> {
  const to = destination();
  await connection.request({ type: 'register', username, password, ...thisDevice() });
  toast(t`You are now a member, and your games have come with you.`);
  redirect(to);
}

export default function Register() {
  if (!connection.player.value) return <Loading />;
  if (member.value) return <SignedIn member={member.value} />;
  if (!site.value?.registration) {
    return (
      <Door title={t`Registration is closed`} text={t`Ask an organiser to add you.`}>
        <LinkButton kind="primary" href={doorTo('sign-in')}>
          {t`Sign in`}
        </LinkButton>
      </Door>
    );
  }
  return (
    <Door
      title={t`Register`}
      text={t`Keep your games, play on any device, and have a name that is yours alone.`}
      footer={
        <>
          <p>{t`No e-mail address is needed. If you forget your password, only an organiser can let you back in.`}</p>
          <a href={doorTo('sign-in')}>{t`Already a member? Sign in`}</a>
        </>
      }
    >
      <Form action={t`Register`} onSubmit={register}>
        <UsernameField hint={t`2 to 30 letters or digits, without spaces. Everyone can see it.`} />
        <PasswordField label={t`Password`} name="password" isNew />
      </Form>
    </Door>
  );
}
