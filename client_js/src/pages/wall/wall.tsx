// A page for a projector: it fills the screen, and needs nobody at the keyboard.
import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button, LinkButton } from '../../ui/button';
import { soundOn } from '../../ui/sound';
import './wall.css';

/** Browsers offer the lock only over HTTPS, and take it away whenever the tab is hidden. */
function useWakefulScreen(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const ask = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    ask();
    document.addEventListener('visibilitychange', ask);
    return () => {
      document.removeEventListener('visibilitychange', ask);
      void lock?.then((held) => held?.release());
    };
  }, []);
}

function toggleFullScreen(): void {
  const { fullscreenElement, documentElement } = document;
  void (fullscreenElement ? document.exitFullscreen() : documentElement.requestFullscreen());
}

interface Props {
  heading: ComponentChildren;
  /** The page that it shows. */
  back: string;
  children: ComponentChildren;
}

export function Wall({ heading, back, children }: Props) {
  useWakefulScreen();
  return (
    <div class="wall felt">
      <div class="wall-top">
        {heading}
        <div class="wall-tools">
          <Button
            small
            kind="quiet"
            icon={soundOn.value ? 'sound' : 'muted'}
            label={soundOn.value ? t`Turn sound off` : t`Turn sound on`}
            onClick={() => {
              soundOn.value = !soundOn.value;
            }}
          />
          {document.fullscreenEnabled && (
            <Button
              small
              kind="quiet"
              icon="screen"
              label={t`Full screen`}
              onClick={toggleFullScreen}
            />
          )}
          <LinkButton small kind="quiet" icon="close" label={t`Leave the wall`} href={back} />
        </div>
      </div>
      {children}
    </div>
  );
}
