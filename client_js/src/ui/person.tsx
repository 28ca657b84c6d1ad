import { MemberMark, profilePath, Username } from './member-mark';
import { lettersOf, shownName } from './names';
import './person.css';

interface PersonProps {
  name: string;
  /** A username. */
  member?: string | null;
  bot?: boolean;
}

export function Initial({ name }: { name: string }) {
  return (
    <span class="initial" aria-hidden="true" translate={false}>
      {lettersOf(name)[0]?.toUpperCase()}
    </span>
  );
}

/** Someone on a line of their own. A member's links to their profile. */
export function Person({ name, member, bot }: PersonProps) {
  const shown = shownName(name);
  const face = (
    <>
      <Initial name={shown} />
      <span class="cut-lines">
        <strong class="one-line">
          <MemberMark member={member} bot={bot} link={false} />
          <bdi translate={false}>{shown}</bdi>
        </strong>
        {member && (
          <span class="soft small">
            <Username member={member} />
          </span>
        )}
      </span>
    </>
  );
  return member ? (
    <a class="person" href={profilePath(member)}>
      {face}
    </a>
  ) : (
    <div class="person">{face}</div>
  );
}
