import { t } from '@lingui/core/macro';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isShutOut, member } from '../net/membership';
import { connection } from '../net/session';
import { Confirmation } from '../ui/dialog';
import { useWindowEvent } from '../ui/events';
import { Loading, lazy } from '../ui/lazy';
import { Notices } from '../ui/notices';
import { Header } from './header';
import { Missing } from './missing';
import { route, setFragment } from './router';
import { isOrganiser } from './site';

const Home = lazy(() => import('../pages/home/home'));
const NewGame = lazy(() => import('../pages/new/new-game'));
const RoomPage = lazy(() => import('../pages/room/room'));
const Rules = lazy(() => import('../pages/rules'));
const Replay = lazy(() => import('../pages/replay/replay'));
const Analysis = lazy(() => import('../pages/analysis/analysis'));
const Lobby = lazy(() => import('../pages/lobby/lobby'));
const Leaderboard = lazy(() => import('../pages/leaderboard/leaderboard'));
const MyGames = lazy(() => import('../pages/lobby/my-games'));
const AdoptIdentity = lazy(() => import('./adopt-identity'));
const SignIn = lazy(() => import('../pages/account/sign-in'));
const Register = lazy(() => import('../pages/account/register'));
const Account = lazy(() => import('../pages/account/account'));
const Profile = lazy(() => import('../pages/member/profile'));
const Organise = lazy(() => import('../pages/organise/organise'));
const Tournaments = lazy(() => import('../pages/tournament/addresses'));
const Banned = lazy(() => import('./banned'));

function Page({ parts }: { parts: string[] }) {
  const [page, id, part] = parts;
  if (page === 'sign-in') return <SignIn />;
  if (connection.dismissal.value === 'banned') return <Banned />;
  const needsMember = page === 'account' || page === 'organise';
  if (isShutOut.value || (needsMember && !member.value))
    return connection.player.value ? <SignIn /> : <Loading />;
  if (page === '' || page === 'index.html') return <Home />;
  if (page === 'tournaments' || page === 't' || (page === 'r' && part === 'wall'))
    return <Tournaments parts={parts} />;
  if (page === 'r' && id) return <RoomPage id={id} />;
  if (page === 'new' && id) return <NewGame id={id} />;
  if (page === 'rules' && id) return <Rules id={id} />;
  if (page === 'replay') return <Replay />;
  if (page === 'analysis') return <Analysis id={id} />;
  if (page === 'lobby') return <Lobby />;
  if (page === 'leaderboard') return <Leaderboard />;
  if (page === 'games') return <MyGames />;
  if (page === 'register') return <Register />;
  if (page === 'account') return <Account />;
  if (page === 'm' && id) return <Profile id={id} />;
  if (page === 'organise' && isOrganiser.value) return <Organise />;
  if (page === 'organise')
    return <Missing title={t`For organisers`} text={t`Only an organiser can open this page.`} />;
  return <Missing title={t`No such page`} text={t`Check the link, or start from the home page.`} />;
}

/** Takes a private link's fragment out of the address bar and the history. */
function takeIdentityLink(): URLSearchParams | null {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has('token')) return null;
  setFragment('');
  return fragment;
}

export function App() {
  const { parts, key } = route.value;
  const [identity, setIdentity] = useState(takeIdentityLink);
  useWindowEvent('hashchange', () => setIdentity(takeIdentityLink()));

  // As after a real page load, the keyboard and screen readers start again at the new page.
  const main = useRef<HTMLElement>(null);
  const visits = useRef(0);
  useEffect(() => {
    if (!visits.current++) return;
    setIdentity(takeIdentityLink());
    main.current?.focus({ preventScroll: true });
  }, [key]);

  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1}>
        <Page key={key} parts={parts} />
      </main>
      {identity && <AdoptIdentity link={identity} onClose={() => setIdentity(null)} />}
      <Confirmation key={key} />
      <Notices />
    </>
  );
}
