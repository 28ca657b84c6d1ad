import { t } from '@lingui/core/macro';
import { LinkButton } from '../../ui/button';
import { Person } from '../../ui/person';
import type { Membership } from '../../wire/protocol';
import { Door } from './door';
import { destination } from './entering';
import { SignOutButton } from './sign-out-button';

/** For a member who comes to a page that is for guests. */
export function SignedIn({ member: { name, username, role } }: { member: Membership }) {
  return (
    <Door title={t`You are signed in`}>
      <Person name={name} member={username} bot={role === 'bot'} />
      <LinkButton kind="primary" href={destination() || './'}>
        {t({ message: 'Continue', context: 'to a page' })}
      </LinkButton>
      <SignOutButton />
    </Door>
  );
}
