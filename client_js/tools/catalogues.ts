// The .po files, for the build and for the check.
import { join } from 'node:path';
import { getCatalogs } from '@lingui/cli/api';
import { type CatalogType, getConfig } from '@lingui/conf';
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';

export const config = getConfig({ configPath: join(import.meta.dirname, '../lingui.config.ts') });

export async function openCatalogue() {
  const [catalogue] = await getCatalogs(config);
  if (!catalogue) throw new Error('lingui.config.ts names no catalogue.');
  return catalogue;
}

/** Editors call it "needs work". Gettext counts it as not translated. */
export function isFuzzy(entry: CatalogType[string] | undefined): boolean {
  return !!(entry?.extra as { flags?: string[] } | undefined)?.flags?.includes('fuzzy');
}

/** Whether the server says a message that comes from these places. */
export function isServers(origin: [file: string, line?: number][] = []): boolean {
  return origin.some(([file]) => file.endsWith('.py'));
}

/** The entries that the build takes. It stops at a broken one, and names it. */
export function finished(entries: CatalogType, language: string): CatalogType {
  const kept = Object.entries(entries).filter(([, entry]) => entry.translation && !isFuzzy(entry));
  for (const [, { message, translation }] of kept) {
    try {
      compileMessageOrThrow(translation);
    } catch (error) {
      const why = (error as Error).message;
      throw new Error(`locales/${language}.po: "${message}" is not an ICU message: ${why}`);
    }
  }
  return Object.fromEntries(kept);
}

/** Each language's finished entries, by their ids. */
export async function readCatalogues(): Promise<[language: string, CatalogType][]> {
  const all = Object.entries(await (await openCatalogue()).readAll());
  return all.map(([language, entries]) => [language, finished(entries, language)]);
}
