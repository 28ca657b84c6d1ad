// Puts the messages of the server's Python source into the same catalogues as the page's.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { ExtractorType } from '@lingui/conf';
import { generateMessageId } from '@lingui/message-utils/generateMessageId';

const ROOT = join(import.meta.dirname, '../..');

/** Lingui is given this one file, which finds the messages of all the others. */
export const SERVER_FINDER = join(ROOT, 'tools/server_messages.py');

export const serverExtractor: ExtractorType = {
  match: (file) => file.endsWith('.py'),
  extract(finder, _, add) {
    const found = execFileSync(join(ROOT, '.venv/bin/python'), [finder], { encoding: 'utf8' });
    for (const [message, file, line] of JSON.parse(found)) {
      add({ id: generateMessageId(message), message, origin: [file, line] });
    }
  },
};
