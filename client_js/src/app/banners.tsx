// Lines under the header, for what must not be missed and may be read later.
import { t } from '@lingui/core/macro';
import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { isForgetful } from '../net/identity';
import { clockName } from '../pages/words';
import { Button } from '../ui/button';
import { route } from './router';
import { seeking, stopSeeking } from './seek';

/** Stays until it is dismissed, or its page is left. */
const remark = signal<{ text(): string; visit: string } | null>(null);

export function showBanner(text: () => string): void {
  remark.value = { text, visit: route.peek().key };
}

function Dismiss({ onClick }: { onClick(): void }) {
  return <Button small kind="quiet" icon="close" label={t`Dismiss`} onClick={onClick} />;
}

export function Banners({ onOpenSettings }: { onOpenSettings(): void }) {
  const { parts, key } = route.value;
  const [warned, setWarned] = useState(false);
  const dismissRemark = () => {
    remark.value = null;
  };
  return (
    <div class="banners" role="status">
      {isForgetful.value && !warned && (
        <div class="banner warning">
          <p>{t`This browser blocks site data, so a reload loses your seats.`}</p>
          <Button small onClick={onOpenSettings}>
            {t`Keep them`}
          </Button>
          <Dismiss onClick={() => setWarned(true)} />
        </div>
      )}
      {seeking.value && parts[0] !== 'lobby' && (
        <div class="banner">
          <span class="spinner" />
          <p>{t`Looking for an opponent: ${{ game: seeking.value.game.name }}, ${{ clock: clockName(seeking.value.request.clock) }}`}</p>
          <Button small onClick={stopSeeking}>
            {t`Stop looking`}
          </Button>
        </div>
      )}
      {remark.value?.visit === key && (
        <div class="banner warning">
          <p>{remark.value.text()}</p>
          <Dismiss onClick={dismissRemark} />
        </div>
      )}
    </div>
  );
}
