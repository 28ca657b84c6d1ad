import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { extractor } from '@lingui/cli/api';
import { defineConfig } from '@lingui/conf';
import { formatter } from '@lingui/format-po';
import { languageOfFile } from './tools/language-codes.ts';
import { SERVER_FINDER, serverExtractor } from './tools/server-extractor.ts';

const here = (path: string) => join(import.meta.dirname, path);

export default defineConfig({
  // English is in the source, and has no catalogue.
  locales: readdirSync(here('locales'))
    .filter((file) => file.endsWith('.po'))
    .map(languageOfFile),
  catalogs: [
    {
      path: here('locales/{locale}'),
      include: [here('src'), SERVER_FINDER],
      exclude: ['**/*.test.*'],
    },
  ],
  extractors: [extractor, serverExtractor],
  format: formatter({ lineNumbers: false }),
  orderBy: 'origin',
  macro: { jsxPackage: ['#trans'] },
  runtimeConfigModule: {
    i18n: [here('src/i18n/language.ts'), 'i18n'],
    Trans: [here('src/i18n/trans.tsx'), 'Trans'],
  },
});
