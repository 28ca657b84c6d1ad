// A move in the words of a plug-in's own `narrate`, which the server sends with it.
import { compileMessage } from '@lingui/message-utils/compileMessage';
import { filled, inWords, type Params, type Phrase } from '../../i18n/phrases';
import { pluginCatalogues } from '../../i18n/server-catalogues';

export type Translate = (english: string, params?: Params) => string;

export function translator(game: string): Translate {
  return (english, params) =>
    filled(pluginCatalogues.get(game)?.find(english) ?? compileMessage(english), params);
}

/** Even English is filled in here, since the page knows best what to call each seat. */
export function retell(phrase: Phrase, names: string[], translate: Translate): string {
  const { key, params } = phrase;
  if (!key) return names[Number(params?.seat)] ?? phrase.message;
  if (!params) return inWords(phrase);
  const spell = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(spell);
    return typeof value === 'object' && value ? retell(value as Phrase, names, translate) : value;
  };
  const values = Object.entries(params).map(([name, value]) => [name, spell(value)]);
  return translate(key, Object.fromEntries(values));
}
