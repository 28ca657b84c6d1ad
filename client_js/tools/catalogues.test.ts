import { formatter } from '@lingui/format-po';
import { expect, test } from 'vitest';
import { finished } from './catalogues.ts';
import { languageOfFile } from './language-codes.ts';

async function built(po: string) {
  const context = { locale: 'de', sourceLocale: 'en', filename: 'de.po' };
  const entries = finished(await formatter().parse(po, context), 'de');
  return Object.values(entries).map(({ translation }) => translation);
}

test('the build leaves out what is empty or needs work', async () => {
  const po = `msgid "Yes"\nmsgstr "Ja"\n\nmsgid "No"\nmsgstr ""\n\n#, fuzzy\nmsgid "Draw"\nmsgstr "Malen"\n`;
  expect(await built(po)).toEqual(['Ja']);
});

test('the build names a translation that it cannot read', async () => {
  await expect(built('msgid "Block {name}?"\nmsgstr "{name blockieren?"\n')).rejects.toThrow(
    'locales/de.po: "Block {name}?" is not an ICU message',
  );
});

test('a catalogue is named by a code that browsers take', () => {
  expect(['de.po', 'pt-BR.po', 'zh-Hant.po'].map(languageOfFile)).toEqual([
    'de',
    'pt-BR',
    'zh-Hant',
  ]);
  expect(() => languageOfFile('pt_BR.po')).toThrow('such as pt-BR.po');
  expect(() => languageOfFile('german.po')).toThrow('such as de.po');
  expect(() => languageOfFile('de (1).po')).toThrow('such as de.po');
});
