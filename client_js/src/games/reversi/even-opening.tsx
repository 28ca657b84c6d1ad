import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { announce, toastError } from '../../ui/notices';
import type { BoardPosition } from '../../wire/reversi';

/** Has the server play eight random moves that favour neither side. */
export function EvenOpening({ onDrawn }: { onDrawn(position: BoardPosition): void }) {
  const [busy, setBusy] = useState(false);
  async function draw() {
    if (busy) return;
    setBusy(true);
    try {
      const { opening, position } = await connection.request({ type: 'even_opening' });
      if (position) onDrawn(position);
      announce(opening?.join(' ') ?? '');
    } catch (error) {
      toastError(error);
    }
    setBusy(false);
  }
  return (
    <Button small icon={busy ? undefined : 'shuffle'} aria-busy={busy} onClick={draw}>
      {busy && <span class="spinner" />}
      {t`Random even opening`}
    </Button>
  );
}
