import { useState } from 'preact/hooks';
import { getFile } from '../net/http';
import { Button } from './button';
import { saveFile } from './files';
import { toastError } from './notices';

interface Props {
  path: string;
  file: string;
  /** Makes the file from the server's answer. */
  convert?(answer: Blob): Promise<string>;
  children: string;
}

/** A plain link would not carry the token. */
export function DownloadButton(props: Props) {
  const [busy, setBusy] = useState(false);
  async function save() {
    if (busy) return;
    setBusy(true);
    await getFile(props.path)
      .then(props.convert)
      .then((content) => saveFile(props.file, content), toastError);
    setBusy(false);
  }
  return (
    <Button icon={busy ? undefined : 'download'} aria-busy={busy} onClick={save}>
      {busy && <span class="spinner" />}
      {props.children}
    </Button>
  );
}
