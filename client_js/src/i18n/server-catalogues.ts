// The catalogues of the server and of its plug-ins, each fetched when it is first needed.
import type { Messages } from '@lingui/core';
import { signal } from '@preact/signals';
import { language } from './language';

/** How long a message waits for its catalogue before it shows in English. */
const PATIENCE = 2000;
const RETRY_AFTER = 5000;

export interface Catalogue {
  /** The translation of an English message. Whatever asks is drawn again when it arrives. */
  find(english: string): Messages[string] | undefined;
  /** Never fails, and never takes long. */
  load(): Promise<unknown>;
}

type Read = (json: { [english: string]: string }) => Promise<Messages>;

/** `urlOf` gives nothing for a language that there is no catalogue in. */
function catalogue(urlOf: (code: string) => string | false, read: Read): Catalogue {
  const arrived = signal<{ [code: string]: Map<string, Messages[string]> }>({});
  const asked = new Map<string, Promise<unknown>>();

  async function fetchLanguage(code: string, url: string): Promise<void> {
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(response.statusText);
      const messages = new Map(Object.entries(await read(await response.json())));
      arrived.value = { ...arrived.peek(), [code]: messages };
    } catch {
      setTimeout(() => asked.delete(code), RETRY_AFTER);
    }
  }

  async function load(): Promise<unknown> {
    const { code } = language.peek();
    const url = urlOf(code);
    if (url && !asked.has(code)) {
      const tooLong = new Promise((resolve) => setTimeout(resolve, PATIENCE));
      asked.set(code, Promise.race([fetchLanguage(code, url), tooLong]));
    }
    return asked.get(code);
  }

  function find(english: string) {
    load();
    return arrived.value[language.value.code]?.get(english);
  }

  return { find, load };
}

export const serverCatalogue = catalogue(
  (code) => code !== 'en' && `${import.meta.env.SERVER_MESSAGES}.${code}.json`,
  async (compiled) => compiled,
);

/** By their games' ids. */
export const pluginCatalogues = new Map<string, Catalogue>();

const compile: Read = async (json) => {
  const { compileMessage } = await import('@lingui/message-utils/compileMessage');
  return Object.fromEntries(Object.entries(json).map(([key, text]) => [key, compileMessage(text)]));
};

/** Settles once the games' titles are there. */
export function addPluginCatalogues(games: { id: string; languages?: string[] }[]) {
  for (const { id, languages } of games) {
    if (!languages) continue;
    const urlOf = (code: string) => languages.includes(code) && `plugins/${id}/locales/${code}`;
    pluginCatalogues.set(id, catalogue(urlOf, compile));
  }
  return Promise.all([...pluginCatalogues.values()].map(({ load }) => load()));
}
