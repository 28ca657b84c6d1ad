import { t } from '@lingui/core/macro';
import { useRef, useState } from 'preact/hooks';
import { Trans } from '#trans';
import { Button } from './button';
import { Loading, lazy, useLoaded } from './lazy';
import { announce } from './notices';
import { findReach, openedAtLoopback, type Reach } from './reach';
import './share.css';

const Qr = lazy(() => import('./qr'));

interface Props {
  label: string;
  link: string;
  qr?: boolean;
}

/** A link to copy, and with `qr` also to scan, at an address that other devices can open. */
export function ShareLink(props: Props) {
  return openedAtLoopback ? <LinkFromLoopback {...props} /> : <Link {...props} />;
}

function LinkFromLoopback({ label, link, qr = true }: Props) {
  const { value: reach } = useLoaded(findReach);
  if (!reach) return <Loading />;
  const shared = reach.origin ? link.replace(location.origin, reach.origin) : link;
  return (
    <>
      <Link label={label} link={shared} qr={qr} />
      {qr && <ReachNote {...reach} />}
    </>
  );
}

export function ReachNote({ origin, loopback_only }: Reach) {
  return (
    <p class="soft small">
      {origin ? (
        t`This link works for any device on your network.`
      ) : loopback_only ? (
        <Trans>
          Only this computer can open this link. To let other devices in, start Parlour with{' '}
          <code>--host&nbsp;0.0.0.0</code>.
        </Trans>
      ) : (
        t`Only this computer can open this link. For other devices, open Parlour at its address on the network.`
      )}
    </p>
  );
}

function Link({ label, link, qr = true }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // Over plain HTTP, as on a home network, only the old way is open.
      field.current?.select();
      if (!document.execCommand('copy')) return;
    }
    setCopied(link);
    announce(t`Copied.`);
  };
  return (
    <div class="share">
      <input
        ref={field}
        class="input unmirrored"
        readOnly
        aria-label={label}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button kind="primary" icon={copied === link ? 'check' : 'copy'} onClick={copy}>
        {copied === link ? t`Copied` : t`Copy`}
      </Button>
      {'share' in navigator && (
        <Button
          icon="upload"
          label={t`Send with another app`}
          onClick={() => navigator.share({ url: link }).catch(() => {})}
        />
      )}
      {qr && (
        <div class="qr">
          <Qr text={link} label={t`${label} as a QR code`} />
        </div>
      )}
    </div>
  );
}
