import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { hasMemberToken, isForgetful, token } from '../net/identity';
import { isShutOut } from '../net/membership';
import { playerName } from '../net/session';
import { Button } from '../ui/button';
import { Segmented, Switch } from '../ui/fields';
import { ShareLink } from '../ui/share';
import { soundOn } from '../ui/sound';
import { LanguageField } from './language-field';
import { MemberMenu } from './member-menu';
import { NameField } from './name-field';
import { installOffer, notifyOnTurn, theme } from './preferences';
import { absolute } from './root';

function Notifications() {
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  const obstacle = !(isSecureContext && permission)
    ? t`This browser gives notifications only to installed apps or over HTTPS.`
    : permission === 'denied' && t`Notifications are blocked in this browser’s site settings.`;
  const change = async (wanted: boolean) => {
    notifyOnTurn.value = wanted;
    if (wanted && permission) setPermission(await Notification.requestPermission());
  };
  return (
    <Switch
      label={t`Notify me when it’s my turn`}
      hint={obstacle || t`While Parlour is open in any tab, and you are looking elsewhere.`}
      value={notifyOnTurn.value && permission === 'granted'}
      onChange={change}
    />
  );
}

function OtherDevice() {
  const [shown, setShown] = useState(false);
  // A fragment is never sent to a server, so the token reaches no log.
  const link = absolute(
    `games#${new URLSearchParams({ name: playerName.value, token: token.value })}`,
  );
  return (
    <div class="field">
      <span class="field-label">{t`Play on another device`}</span>
      <p class="soft small">{t`Whoever opens this link plays as you, so keep it to yourself.`}</p>
      {isForgetful.value && (
        <p class="problem small">
          {t`This browser keeps nothing for Parlour. Allow it site data, or save this link: after a reload it brings your seats back.`}
        </p>
      )}
      {shown ? (
        <ShareLink label={t`Private link`} link={link} />
      ) : (
        <Button icon="link" disabled={!token.value} onClick={() => setShown(true)}>
          {t`Show my private link`}
        </Button>
      )}
    </div>
  );
}

export default function Settings() {
  // A member gets no private link, since it would hand out their sign-in.
  const isGuest = !hasMemberToken.value && !isShutOut.value;
  const install = () => {
    void installOffer.value?.prompt();
    installOffer.value = null;
  };
  return (
    <div class="stack">
      <MemberMenu />
      {isGuest && <NameField hint={t`Games in progress keep the name they began with.`} />}
      <LanguageField />
      <Segmented<typeof theme.value>
        label={t`Theme`}
        value={theme.value}
        choices={[
          { value: 'system', label: t({ message: 'Automatic', context: 'theme' }) },
          { value: 'light', label: t({ message: 'Light', context: 'theme' }) },
          { value: 'dark', label: t({ message: 'Dark', context: 'theme' }) },
        ]}
        onChange={(value) => {
          theme.value = value;
        }}
      />
      <Switch
        label={t`Sounds`}
        value={soundOn.value}
        onChange={(value) => {
          soundOn.value = value;
        }}
      />
      <Notifications />
      {isGuest && <OtherDevice />}
      {installOffer.value && (
        <Button icon="download" onClick={install}>
          {t`Install as an app`}
        </Button>
      )}
    </div>
  );
}
