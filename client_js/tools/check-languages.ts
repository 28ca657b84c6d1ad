// Fails unless all text is in a message, and every catalogue translates it with the same parameters.
import { readdirSync, readFileSync } from 'node:fs';
import { bareText } from './bare-text.ts';
import { isFuzzy, isServers, openCatalogue } from './catalogues.ts';
import { faultOf } from './faults.ts';
import { strayTerm } from './terms.ts';

function report(fault: string): void {
  console.error(fault);
  process.exitCode = 1;
}

for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  if (!/(?<!\.test)\.tsx?$/.test(name)) continue;
  for (const text of bareText(readFileSync(`src/${name}`, 'utf8'), name)) {
    report(`src/${name}:${text} (is not in a message)`);
  }
}

const catalogue = await openCatalogue();
const messages = await catalogue.collect();
if (!messages) throw new Error('The messages could not be read from the source.');

for (const { message = '' } of Object.values(messages)) {
  if (/\{\d+[,}]/.test(message)) report(`"${message}" has a parameter without a name`);
}

for (const [language, entries] of Object.entries(await catalogue.readAll())) {
  const missing: string[] = [];
  for (const [id, { message = id, origin = [] }] of Object.entries(messages)) {
    const translation = entries[id]?.translation;
    if (!translation || isFuzzy(entries[id])) {
      missing.push(`"${message}"`);
      continue;
    }
    // The build goes by the catalogue's own note of where a message comes from.
    if (isServers(origin) && !isServers(entries[id]?.origin))
      report(`locales/${language}.po: "${message}" is not yet noted as the server's`);
    // In a game, words such as "seed" and "blocked" have other meanings.
    const isOfGame = origin.every(([file]) => /\b(games|formats)\//.test(file));
    const fault =
      faultOf(message, translation, language) ??
      (isOfGame ? null : strayTerm(message, translation, language));
    if (fault) report(`locales/${language}.po: "${message}" ${fault}`);
  }
  // A new language lacks thousands, which would bury its faults.
  const first = missing.slice(0, 10).join('\n  ');
  if (first)
    report(`locales/${language}.po: ${missing.length} missing or fuzzy, such as\n  ${first}`);
}
if (process.exitCode) console.error('Run `make messages`, and see docs/languages.md.');
