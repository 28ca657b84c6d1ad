import { t } from '@lingui/core/macro';
import { hasMemberToken } from '../net/identity';
import { Button, LinkButton } from '../ui/button';
import { useTitle } from './router';
import { signOut } from './sign-out';

export default function Banned() {
  useTitle(t`You are banned from this site`);
  return (
    <div class="page missing stack">
      <h1>{t`You are banned from this site`}</h1>
      <p class="soft">{t`If you think this is a mistake, speak to an organiser.`}</p>
      {hasMemberToken.value ? (
        <Button icon="leave" onClick={() => signOut()}>
          {t`Sign out`}
        </Button>
      ) : (
        <LinkButton href="sign-in">{t`Sign in`}</LinkButton>
      )}
    </div>
  );
}
