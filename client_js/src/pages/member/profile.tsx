import { t } from '@lingui/core/macro';
import { Missing } from '../../app/missing';
import { useTitle } from '../../app/router';
import { listGames } from '../../games/catalog';
import { formatDate } from '../../i18n/formats';
import { get, Refused } from '../../net/http';
import { connection } from '../../net/session';
import { classes, LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import { MemberMark, Username } from '../../ui/member-mark';
import { shownName } from '../../ui/names';
import { Initial } from '../../ui/person';
import type { OnlineMember } from '../../wire/protocol';
import { useAccountDetails } from '../account/details';
import { BlockButton } from './block-button';
import { ChallengeButton } from './challenge-button';
import { MemberGames } from './member-games';
import { MemberRatings, type RatingsByGame } from './member-ratings';
import { ReportPlayer } from './report-player';
import './profile.css';

/** The answer of GET /api/members/{username}. */
interface Member extends OnlineMember {
  joined: number;
  online: boolean;
  ratings: RatingsByGame;
}

/** `segment` is the username as the address spells it. */
function findMember(segment: string): Promise<Member | null> {
  return get<Member>(`api/members/${segment}`).catch((error) => {
    if (error instanceof Refused && error.code === 'no_such_member') return null;
    throw error;
  });
}

/** A guest has no details, and can't block. */
function Actions({ who }: { who: Member }) {
  const { details, refresh } = useAccountDetails();
  const isBlocked = !!details?.blocked?.some((row) => row.player === who.player);
  return (
    <>
      {!isBlocked && <ChallengeButton who={who} kind="primary" />}
      {details && <BlockButton who={who} isBlocked={isBlocked} onChange={refresh} />}
      <ReportPlayer who={who} />
    </>
  );
}

function Head({ who, isOwn }: { who: Member; isOwn: boolean }) {
  const { username, role, joined } = who;
  const name = shownName(who.name);
  const isOnline = who.online || isOwn;
  useTitle(name);
  return (
    <div class="profile-head card">
      <Initial name={name} />
      <div class="profile-who">
        <h1>
          <MemberMark member={username} bot={role === 'bot'} link={false} />
          <bdi translate={false}>{name}</bdi>
        </h1>
        <p class="profile-facts soft">
          <Username member={username} />
          {role === 'organiser' && <span>{t`Organiser`}</span>}
          {role === 'bot' && <span>{t`A program plays for this account.`}</span>}
        </p>
        <p class="profile-facts soft small">
          <span class={classes('presence', isOnline && 'online')}>
            {isOnline ? t`Online` : t`Offline`}
          </span>
          <span>{t`Member since ${{ date: formatDate(joined) }}`}</span>
        </p>
      </div>
      <div class="profile-actions row">
        {isOwn ? (
          <LinkButton icon="lock" href="account">
            {t`My account`}
          </LinkButton>
        ) : (
          <Actions who={who} />
        )}
      </div>
    </div>
  );
}

export default function Profile({ id }: { id: string }) {
  const { value, error } = useLoaded(() => Promise.all([findMember(id), listGames()]));
  const me = connection.player.value;
  if (!value || !me) return <Loading error={error} />;
  const [who, games] = value;
  if (!who) {
    return (
      <Missing title={t`No such member`} text={t`Check the link, or start from the home page.`} />
    );
  }
  const isOwn = who.player === me;
  return (
    <div class="page narrow stack">
      <Head who={who} isOwn={isOwn} />
      {games.some(({ id }) => who.ratings[id]) && (
        <MemberRatings username={who.username} ratings={who.ratings} games={games} />
      )}
      <MemberGames username={who.username} games={games} isOwn={isOwn} />
    </div>
  );
}
