import { t } from '@lingui/core/macro';
import { Trans } from '#trans';

export function ControlsHelp() {
  return (
    <>
      <h2>{t`At the board`}</h2>
      <p>
        <Trans>
          Click or tap a pit to sow it. Point at it first, or hold a finger on it, to see where its
          stones would fall. When the board stands upright, as on a phone, your pits are on the left
          and your store is at the bottom.
        </Trans>
      </p>
      <p>
        <Trans>
          The keys <kbd>1</kbd> to <kbd>9</kbd> sow the pit of that number. Or reach the board with{' '}
          <kbd>Tab</kbd>, move with the arrow keys, and sow with <kbd>Enter</kbd>.
        </Trans>
      </p>
    </>
  );
}
