import { token } from '../net/identity';
import { playerName, printable } from '../net/session';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { useInputGuard } from '../ui/input-guard';

const WELL_FORMED = /^[\w-]{43,128}$/;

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
      <Dialog title="This link is incomplete" onClose={onClose}>
        <p>Copy the private link again, from Settings on your other device.</p>
      </Dialog>
    );
  }
  const adopt = () => {
    playerName.value = name;
    token.value = offered;
    onClose();
  };
  return (
    <Dialog title={name ? `Play as ${name} here?` : 'Bring your games here?'} onClose={onClose}>
      <div class="stack">
        <p>
          This device will take up the games of the one that made the link. Go on only if you made
          it yourself.
        </p>
        <p class="soft small">
          Games begun on this device {playerName.value && `as ${playerName.value} `}will no longer
          be yours, unless you first save its own private link from Settings.
        </p>
        <div class="row dialog-actions" {...guard}>
          <Button onClick={onClose}>Cancel</Button>
          <Button kind="primary" onClick={adopt}>
            Use this identity
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
