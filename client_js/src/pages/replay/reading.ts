// Has the server read files, and what is pasted.
import { t } from '@lingui/core/macro';
import { translated } from '../../i18n/phrases';
import { Problem } from '../../i18n/problem';
import { post } from '../../net/http';
import { isTyping, useWindowEvent } from '../../ui/events';
import { toast } from '../../ui/notices';
import type { Record } from '../../wire/protocol';
import type { Reading } from './chooser';

const MAX_UPLOAD = 8 * 1024 * 1024;

/** With a byte order mark, as a few words are too little to tell an encoding by. */
export const pasted = (text: string) => new Blob(['\ufeff', text]);

/** Takes files and text that are pasted anywhere on the page, but no text meant for a field. */
export function usePastedFiles(onFiles: (files: Blob[]) => void): void {
  useWindowEvent('paste', (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = isTyping(event) ? '' : event.clipboardData?.getData('text');
    if (files.length) onFiles(files);
    else if (text) onFiles([pasted(text)]);
  });
}

export function readFiles(files: Blob[]): Promise<Reading> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD) {
    return Promise.reject(new Problem(() => t`That is too large to open: the limit is 8 MiB.`));
  }
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return post('api/records', (files.length === 1 && files[0]) || form);
}

/** The first record, of `game` if there is one. Without any, it throws the reason. */
export async function readRecord(files: Blob[], game: string): Promise<Record> {
  const { records, skipped } = await readFiles(files);
  const record = records.find((one) => one.game === game) ?? records[0];
  if (!record) {
    const reason = skipped[0] && (await translated(skipped[0]));
    throw new Problem(() => reason?.message ?? t`There is no game in that.`);
  }
  if (records.filter((one) => one.game === record.game).length + skipped.length > 1)
    toast(t`There are several games. This is the first that could be read.`);
  return record;
}
