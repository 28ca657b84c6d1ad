import { t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isShutOut, member, site } from '../net/membership';
import { connection } from '../net/session';
import { Button, classes } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { lazy } from '../ui/lazy';
import { MemberMark, profilePath } from '../ui/member-mark';
import { useSize } from '../ui/size';
import { soundOn } from '../ui/sound';
import { Banners } from './banners';
import { calls } from './calls';
import { awaitedGames } from './my-games';
import { ReportCount } from './report-count';
import { route } from './router';
import { siteName } from './site';
import { outdated } from './upgrade';

/** A change of node is over sooner than this, and needs no alarm. */
const GRACE = 600;
const links = () => [
  ['lobby', t`Lobby`],
  ['tournaments', t`Tournaments`],
  ['games', t`My games`],
  ['leaderboard', t`Leaderboard`],
  ['replay', t`Open a saved game`],
];

const Settings = lazy(() => import('./settings'));
const CallBanner = lazy(() => import('./call-banner'), { quiet: true });

function Calls() {
  const [call, ...others] = calls.value;
  return <div aria-live="assertive">{call && <CallBanner call={call} more={others.length} />}</div>;
}

function LinkNotice() {
  const down = connection.link.value === 'down' && !connection.dismissal.value;
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(down), down ? GRACE : 0);
    return () => clearTimeout(timer);
  }, [down]);
  return (
    <div class="link-notice" role="status">
      {down && shown ? (
        <p class="down">
          <span class="spinner" /> {t`Connection lost. Reconnecting…`}
        </p>
      ) : (
        outdated.value && (
          <p>
            {t`Parlour was updated.`}
            <Button small kind="primary" onClick={() => location.reload()}>
              {t`Reload`}
            </Button>
          </p>
        )
      )}
    </div>
  );
}

function AwaitedCount() {
  const count = awaitedGames.value.length;
  if (!count) return null;
  return (
    <span class="count awaited-count" role="img" aria-label={t`Waiting for you: ${count}`}>
      {count}
    </span>
  );
}

function MemberLink() {
  if (member.value) {
    const { username, role } = member.value;
    return (
      <a class="site-member one-line" href={profilePath(username)}>
        <MemberMark member={username} bot={role === 'bot'} link={false} />
        <bdi translate={false}>{username}</bdi>
      </a>
    );
  }
  if (!connection.player.value || isShutOut.value) return null;
  return (
    <a class="site-member" href="sign-in">
      {t`Sign in`}
    </a>
  );
}

export function Header() {
  const [settingsOpen, setSettingsOpen] = useState(false);
  const { parts, key } = route.value;
  const [page] = parts;
  useLayoutEffect(() => setSettingsOpen(false), [key]);

  // A table fills what the header and its banners leave of the window.
  const header = useRef<HTMLElement>(null);
  const { height } = useSize(header);
  useLayoutEffect(() => {
    document.documentElement.style.setProperty('--header', `${height}px`);
  }, [height]);

  return (
    <header ref={header} class="site-top">
      <div class="site-header">
        <a class={classes('brand', site.value?.name && 'club')} href="./">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span translate={false} dir="auto">
            {siteName()}
          </span>
        </a>
        <nav aria-label={t`Site`}>
          {(isShutOut.value ? [] : links()).map(([path, label]) => (
            <a key={path} href={path} aria-current={path === page ? 'page' : undefined}>
              {label}
              {path === 'games' && <AwaitedCount />}
            </a>
          ))}
        </nav>
        <MemberLink />
        <Button
          kind="quiet"
          class="sound-switch"
          icon={soundOn.value ? 'sound' : 'muted'}
          label={soundOn.value ? t`Turn sound off` : t`Turn sound on`}
          onClick={() => {
            soundOn.value = !soundOn.value;
          }}
        />
        <Button
          kind="quiet"
          icon="person"
          label={t`Settings`}
          onClick={() => setSettingsOpen(true)}
        />
        <ReportCount />
      </div>
      <Calls />
      <Banners onOpenSettings={() => setSettingsOpen(true)} />
      {settingsOpen && (
        <Dialog title={t`Settings`} onClose={() => setSettingsOpen(false)}>
          <Settings />
        </Dialog>
      )}
      <LinkNotice />
    </header>
  );
}
