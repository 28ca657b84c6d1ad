// What the server and its plug-ins say, in the page's language.
import type { Messages } from '@lingui/core';
import { formatList } from './formats';
import { language, say } from './language';
import { type Catalogue, pluginCatalogues, serverCatalogue } from './server-catalogues';

export type Params = { [name: string]: unknown };

/** A refusal, a hint or a note, as docs/protocol.md describes it under "Errors". */
export interface Phrase {
  message: string;
  key?: string | null;
  params?: Params;
}

function lookUp(english: string, catalogues: (Catalogue | undefined)[]) {
  return catalogues.map((catalogue) => catalogue?.find(english)).find(Boolean);
}

/** So that a name, a move or an English sentence keeps its own order among Arabic words. */
export function apart(text: string): string {
  return language.value.direction === 'rtl' ? `\u2068${text}\u2069` : text;
}

function spell(value: unknown): unknown {
  if (Array.isArray(value))
    return formatList(value.map(spell).map(String), 'conjunction', 'narrow');
  if (typeof value === 'object' && value) return inWords(value as Phrase);
  // A minus sign would change sides. No count is negative, so no plural needs it as a number.
  return typeof value === 'number' && value >= 0 ? value : apart(String(value));
}

export function filled(message: Messages[string], params: Params = {}): string {
  const values = Object.entries(params).map(([name, value]) => [name, spell(value)]);
  return say({ id: 'phrase', message: message as string }, Object.fromEntries(values));
}

/** In English where no catalogue has it, or while they can't be fetched. */
export function inWords({ message, key, params }: Phrase): string {
  const translation = key && lookUp(key, [serverCatalogue, ...pluginCatalogues.values()]);
  return translation ? filled(translation, params) : message && apart(message);
}

/** Waits a moment for the catalogues. The `message` then follows the language. */
export async function translated<Said extends Phrase>(phrase: Said): Promise<Said> {
  await Promise.all([serverCatalogue, ...pluginCatalogues.values()].map(({ load }) => load()));
  return {
    ...phrase,
    get message() {
      return inWords(phrase);
    },
  };
}

/** A plug-in's title or label. Without a `game`, any plug-in's word for it will do. */
export function pluginLabel(english: string, game?: string): string {
  const catalogues = game ? [pluginCatalogues.get(game)] : [...pluginCatalogues.values()];
  const translation = lookUp(english, catalogues);
  return translation ? filled(translation) : english;
}
