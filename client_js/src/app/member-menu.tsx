// The top of Settings: who is signed in, or how to.
import { t } from '@lingui/core/macro';
import { member, site } from '../net/membership';
import { SignOutButton } from '../pages/account/sign-out-button';
import { LinkButton } from '../ui/button';
import { profilePath } from '../ui/member-mark';
import { Person } from '../ui/person';
import { ReportCount } from './report-count';
import { isOrganiser } from './site';
import './member-menu.css';

function GuestMenu() {
  const canRegister = !!site.value?.registration && !site.value.members_only;
  return (
    <div class="member-menu">
      <LinkButton href="sign-in">{t`Sign in`}</LinkButton>
      {canRegister && <LinkButton href="register">{t`Register`}</LinkButton>}
    </div>
  );
}

export function MemberMenu() {
  if (!member.value) return <GuestMenu />;
  const { name, username, role } = member.value;
  return (
    <div class="member-menu">
      <Person name={name} member={username} bot={role === 'bot'} />
      <LinkButton icon="person" href={profilePath(username)}>
        {t`My profile`}
      </LinkButton>
      <LinkButton icon="lock" href="account">
        {t`My account`}
      </LinkButton>
      {isOrganiser.value && (
        <LinkButton icon="shield" href="organise">
          {t`Organise`}
          <ReportCount />
        </LinkButton>
      )}
      <SignOutButton />
    </div>
  );
}
