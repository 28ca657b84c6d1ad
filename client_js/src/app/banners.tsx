// Lines under the header, for what must not be missed and may be read later.
import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { isForgetful } from '../net/identity';
import { Button } from '../ui/button';
import { route } from './router';
import { seeking, stopSeeking } from './seek';

/** Stays until it is dismissed, or its page is left. */
const remark = signal<{ text: string; visit: string } | null>(null);

export function showBanner(text: string): void {
  remark.value = { text, visit: route.peek().key };
}

function Dismiss({ onClick }: { onClick(): void }) {
  return <Button small kind="quiet" icon="close" label="Dismiss" onClick={onClick} />;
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
          <p>This browser blocks site data, so a reload loses your seats.</p>
          <Button small onClick={onOpenSettings}>
            Keep them
          </Button>
          <Dismiss onClick={() => setWarned(true)} />
        </div>
      )}
      {seeking.value && parts[0] !== 'lobby' && (
        <div class="banner">
          <span class="spinner" />
          <p>Looking for an opponent: {seeking.value.title}</p>
          <Button small onClick={stopSeeking}>
            Stop looking
          </Button>
        </div>
      )}
      {remark.value?.visit === key && (
        <div class="banner warning">
          <p>{remark.value.text}</p>
          <Dismiss onClick={dismissRemark} />
        </div>
      )}
    </div>
  );
}
