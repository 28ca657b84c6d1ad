import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { redirect, route, setFragment } from '../../app/router';
import { siteName } from '../../app/site';
import { isShutOut, member, site } from '../../net/membership';
import { connection } from '../../net/session';
import { LinkButton } from '../../ui/button';
import { useWindowEvent } from '../../ui/events';
import { Loading } from '../../ui/lazy';
import { isolated } from '../../ui/names';
import { toast } from '../../ui/notices';
import { Door } from './door';
import { destination, doorTo, signIn } from './entering';
import { Field, Form, OwnUsername, PasswordField, UsernameField } from './form';
import { SignedIn } from './signed-in';

/** Takes a card's code out of the address bar and the history. */
function takeCode(): string {
  const code = route.peek().parts[0] === 'sign-in' ? location.hash.slice(1) : '';
  if (code) setFragment('');
  return code;
}

/** Waits for a tap, since a code works once and a scanner's preview must not use it up. */
function ScannedCard({ code }: { code: string }) {
  const present = member.value;
  const name = isolated(present?.name ?? '');
  return (
    <Door
      title={t`Welcome to ${{ site: isolated(siteName()) }}`}
      text={t`This card works once. Use it on the device that you want to play on.`}
      footer={
        present ? (
          <a href="./">{t`Stay signed in as ${name}`}</a>
        ) : (
          <a href={doorTo('sign-in')}>{t`Sign in with a password instead`}</a>
        )
      }
    >
      <Form action={t`Sign in with this card`} onSubmit={() => signIn({ code })}>
        {present && (
          <p class="door-note">
            {present.has_password
              ? t`This signs ${name} out of this browser.`
              : t`${name} has no password. This signs them out of this browser, and they will need a new card.`}
          </p>
        )}
      </Form>
    </Door>
  );
}

function TypedCard() {
  return (
    <Door
      title={t`Sign in with a card`}
      text={t`Type the code from the card that an organiser gave you.`}
      footer={<a href={doorTo('sign-in')}>{t`Sign in with a password instead`}</a>}
    >
      <Form action={t`Sign in`} onSubmit={({ code }) => signIn({ code })}>
        <Field
          label={t`Code`}
          name="code"
          dir="ltr"
          autocomplete="one-time-code"
          hint={t`16 letters and digits. Capitals and dashes don’t matter.`}
        />
      </Form>
    </Door>
  );
}

function ChoosePassword({ username }: { username: string }) {
  const next = destination();
  async function save(password = '') {
    await connection.request({ type: 'set_password', password });
    toast(t`Your password is saved.`);
    redirect(next);
  }
  return (
    <Door
      title={t`Choose a password`}
      text={t`You are signed in as ${{ username: isolated(username) }}. With a password you can sign in again, on any device.`}
      footer={<a href={next || './'}>{t`Not now`}</a>}
    >
      <Form action={t`Save password`} onSubmit={({ password }) => save(password)}>
        <OwnUsername />
        <PasswordField label={t`New password`} name="password" isNew />
      </Form>
    </Door>
  );
}

function ByPassword({ query }: { query: URLSearchParams }) {
  const isOpen = !isShutOut.value;
  const canRegister = isOpen && site.value?.registration && !connection.dismissal.value;
  const note = query.has('deleted')
    ? t`Your account has been deleted.`
    : query.has('signed-out') && t`You have been signed out.`;
  return (
    <Door
      title={t`Sign in`}
      text={!isOpen && t`${{ site: isolated(siteName()) }} is for its members.`}
      footer={
        <>
          <p>{t`Forgotten your password? Ask an organiser for a new card.`}</p>
          {canRegister && <a href={doorTo('register')}>{t`New here? Register`}</a>}
          {isOpen && <a href="./">{t`Play as a guest`}</a>}
        </>
      }
    >
      {note && <p class="door-note">{note}</p>}
      <Form
        action={t`Sign in`}
        onSubmit={({ username, password }) => signIn({ username, password })}
      >
        <UsernameField />
        <PasswordField label={t`Password`} name="password" />
      </Form>
      <LinkButton href={doorTo('sign-in', 'card')}>{t`I have a card with a code`}</LinkButton>
    </Door>
  );
}

/** Also stands in for any page that needs a member. */
export default function SignIn() {
  const [code, setCode] = useState(takeCode);
  useWindowEvent('hashchange', () => setCode(takeCode() || code));
  const query = new URLSearchParams(route.value.parts[0] === 'sign-in' ? location.search : '');
  if (code) return <ScannedCard key={code} code={code} />;
  if (query.has('card')) return <TypedCard />;
  if (query.has('welcome') && member.value?.by_code)
    return <ChoosePassword username={member.value.username} />;
  if (member.value) return <SignedIn member={member.value} />;
  const isKnown = connection.player.value || connection.dismissal.value;
  return isKnown ? <ByPassword query={query} /> : <Loading />;
}
