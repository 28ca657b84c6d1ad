// How a player, their words and what holds them back are shown.
import { t } from '@lingui/core/macro';
import { dateAndTime } from '../../i18n/formats';
import { MemberMark } from '../../ui/member-mark';
import { isolated, shownName } from '../../ui/names';
import type { PersonRow } from '../../wire/protocol';
import './person.css';

export interface Restrictions {
  banned: boolean;
  silenced_until: number;
}

export function isSilenced({ silenced_until }: Restrictions): boolean {
  return silenced_until > Date.now();
}

/** For a sentence, where no mark can show who is a member. */
export function fullName(person: PersonRow): string {
  const name = isolated(shownName(person.name || 'Guest'));
  if (!person.member) return t`${name} (guest)`;
  return person.member === person.name ? name : `${name} (${isolated(person.member)})`;
}

export function PersonName({ person, bot }: { person: PersonRow; bot?: boolean }) {
  return (
    <span class="person-name">
      <MemberMark member={person.member} bot={bot} link={false} />
      <bdi translate={false}>{shownName(person.name || 'Guest')}</bdi>
    </span>
  );
}

export function RestrictionTags(restrictions: Restrictions) {
  const time = dateAndTime(restrictions.silenced_until);
  return (
    <>
      {restrictions.banned && <span class="tag alarming">{t`Banned`}</span>}
      {isSilenced(restrictions) && <span class="tag warning">{t`Silenced until ${time}`}</span>}
    </>
  );
}

export function Quote({ text }: { text: string }) {
  return (
    <blockquote class="quoted" translate={false}>
      <bdi>{text}</bdi>
    </blockquote>
  );
}
