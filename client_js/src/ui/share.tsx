import { useRef, useState } from 'preact/hooks';
import { Button } from './button';
import { lazy } from './lazy';
import { announce } from './notices';

const Qr = lazy(() => import('./qr'));

/** A link to copy, and with `qr` also to scan. */
export function ShareLink({
  label,
  link,
  qr = true,
}: {
  label: string;
  link: string;
  qr?: boolean;
}) {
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
    announce('Copied.');
  };
  return (
    <div class="share">
      <input
        ref={field}
        class="input"
        readOnly
        aria-label={label}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button kind="primary" icon={copied === link ? 'check' : 'copy'} onClick={copy}>
        {copied === link ? 'Copied' : 'Copy'}
      </Button>
      {'share' in navigator && (
        <Button
          icon="upload"
          label="Send with another app"
          onClick={() => navigator.share({ url: link }).catch(() => {})}
        />
      )}
      {qr && (
        <div class="qr">
          <Qr text={link} label={`${label} as a QR code`} />
        </div>
      )}
    </div>
  );
}
