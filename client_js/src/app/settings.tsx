import { useState } from 'preact/hooks';
import { isForgetful, token } from '../net/identity';
import { playerName } from '../net/session';
import { Button } from '../ui/button';
import { Segmented, Switch } from '../ui/fields';
import { ShareLink } from '../ui/share';
import { soundOn } from '../ui/sound';
import { NameField } from './name-field';
import { installOffer, notifyOnTurn, theme } from './preferences';
import { absolute } from './root';

function Notifications() {
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  const obstacle = !(isSecureContext && permission)
    ? 'This browser gives notifications only to installed apps or over HTTPS.'
    : permission === 'denied' && 'Notifications are blocked in this browser’s site settings.';
  const change = async (wanted: boolean) => {
    notifyOnTurn.value = wanted;
    if (wanted && permission) setPermission(await Notification.requestPermission());
  };
  return (
    <Switch
      label="Notify me when it’s my turn"
      hint={obstacle || 'While Parlour is open in any tab, and you are looking elsewhere.'}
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
      <span class="field-label">Play on another device</span>
      <p class="soft small">Whoever opens this link plays as you, so keep it to yourself.</p>
      {isForgetful.value && (
        <p class="problem small">
          This browser keeps nothing for Parlour. Allow it site data, or save this link: after a
          reload it brings your seats back.
        </p>
      )}
      {shown ? (
        <ShareLink label="Private link" link={link} />
      ) : (
        <Button icon="link" disabled={!token.value} onClick={() => setShown(true)}>
          Show my private link
        </Button>
      )}
    </div>
  );
}

export default function Settings() {
  const install = () => {
    void installOffer.value?.prompt();
    installOffer.value = null;
  };
  return (
    <div class="stack">
      <NameField hint="Games in progress keep the name they began with." />
      <Segmented<typeof theme.value>
        label="Theme"
        value={theme.value}
        choices={[
          { value: 'system', label: 'Automatic' },
          { value: 'light', label: 'Light' },
          { value: 'dark', label: 'Dark' },
        ]}
        onChange={(value) => {
          theme.value = value;
        }}
      />
      <Switch
        label="Sounds"
        value={soundOn.value}
        onChange={(value) => {
          soundOn.value = value;
        }}
      />
      <Notifications />
      <OtherDevice />
      {installOffer.value && (
        <Button icon="download" onClick={install}>
          Install as an app
        </Button>
      )}
    </div>
  );
}
