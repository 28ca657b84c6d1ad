import { t } from '@lingui/core/macro';
import { Icon } from './icon';
import { isolated } from './names';

export function profilePath(username: string): string {
  return `m/${encodeURIComponent(username)}`;
}

interface MemberMarkProps {
  /** A username. A guest has none, and gets no mark. */
  member?: string | null;
  bot?: boolean;
  /** False inside another link or a button. */
  link?: boolean;
  withUsername?: boolean;
}

/** Stands just before a name, which it colours. No text can look like the two together. */
export function MemberMark({ member, bot, link = true, withUsername }: MemberMarkProps) {
  if (!member) return null;
  const username = isolated(member);
  const label = bot ? t`Bot ${username}` : t`Member ${username}`;
  const face = (
    <>
      {bot ? t({ message: 'BOT', context: 'mark' }) : <Icon name="shield" />}
      {withUsername && <Username member={member} />}
    </>
  );
  return link ? (
    <a class="member-mark" href={profilePath(member)} title={label} aria-label={label}>
      {face}
    </a>
  ) : (
    <span class="member-mark" role="img" title={label} aria-label={label}>
      {face}
    </span>
  );
}

export function Username({ member }: { member: string }) {
  return (
    <bdi class="username" translate={false}>
      @{member}
    </bdi>
  );
}
