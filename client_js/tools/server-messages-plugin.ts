// Writes the translations of the server's messages, by their English. It needs no Python.
import { createHash } from 'node:crypto';
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import type { Plugin } from 'vite';
import { PSEUDO_LANGUAGE } from '../src/i18n/codes.ts';
import { isServers, readCatalogues } from './catalogues.ts';
import { inPseudoLanguage } from './pseudo.ts';

type Translations = { [english: string]: string };

async function readTranslations(): Promise<[language: string, Translations][]> {
  return (await readCatalogues()).map(([language, entries]) => {
    const own = Object.values(entries).filter(({ origin }) => isServers(origin));
    return [language, Object.fromEntries(own.map((entry) => [entry.message, entry.translation]))];
  });
}

export function serverMessages(): Plugin {
  let languages: [string, Translations][] = [];
  let stem = '';
  return {
    name: 'server-messages',
    apply: 'build',
    async config() {
      languages = await readTranslations();
      const hash = createHash('sha256').update(JSON.stringify(languages)).digest('hex');
      stem = `assets/server-${hash.slice(0, 8)}`;
      return { define: { 'import.meta.env.SERVER_MESSAGES': JSON.stringify(stem) } };
    },
    generateBundle() {
      const emit = (fileName: string, entries: [string, unknown][]) =>
        this.emitFile({
          type: 'asset',
          fileName,
          source: JSON.stringify(Object.fromEntries(entries)),
        });
      // The server words its link previews from this one.
      emit('server-messages.json', languages);
      for (const [language, translations] of languages) {
        emit(
          `${stem}.${language}.json`,
          Object.entries(translations).map(([key, text]) => [key, compileMessageOrThrow(text)]),
        );
      }
      const keys = languages.flatMap(([, translations]) => Object.keys(translations));
      emit(
        `${stem}.${PSEUDO_LANGUAGE}.json`,
        keys.map((key) => [key, inPseudoLanguage(key)]),
      );
    },
  };
}
