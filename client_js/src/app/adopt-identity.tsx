import { t } from '@lingui/core/macro';
import { hasMemberToken, token, WELL_FORMED } from '../net/identity';
import { playerName, printable } from '../net/session';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { useInputGuard } from '../ui/input-guard';
import { isolated } from '../ui/names';

/** Asks first, since a private link replaces the player that this browser was. */
export default function AdoptIdentity({
  link,
  onClose,
}: {
  link: URLSearchParams;
  onClose(): void;
}) {
  const guard = useInputGuard(link);
  const offered = link.get('token') ?? '';
  const name = printable(link.get('name') ?? '');
  if (offered === token.value) return null;
  if (!WELL_FORMED.test(offered)) {
    return (
      <Dialog title={t`This link is incomplete`} onClose={onClose}>
        <p>{t`Copy the private link again, from Settings on your other device.`}</p>
      </Dialog>
    );
  }
  if (hasMemberToken.value) {
    return (
      <Dialog title={t`You are signed in`} onClose={onClose}>
        <p>{t`This link is for another player. To use it, sign out and open it again.`}</p>
      </Dialog>
    );
  }
  const adopt = () => {
    playerName.value = name;
    token.value = offered;
    onClose();
  };
  return (
    <Dialog
      title={name ? t`Play as ${{ name: isolated(name) }} here?` : t`Bring your games here?`}
      onClose={onClose}
    >
      <div class="stack">
        <p>
          {t`This device will take up the games of the one that made the link. Go on only if you made it yourself.`}
        </p>
        <p class="soft small">
          {playerName.value
            ? t`Games begun on this device as ${{ name: isolated(playerName.value) }} will no longer be yours, unless you first save its own private link from Settings.`
            : t`Games begun on this device will no longer be yours, unless you first save its own private link from Settings.`}
        </p>
        <div class="row dialog-actions" {...guard}>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <Button kind="primary" onClick={adopt}>
            {t`Use this identity`}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
