// Fails unless all text is in a message, and every catalogue translates it with the same parameters.
import { readdirSync, readFileSync } from 'node:fs';
import { bareText } from './bare-text.ts';
import { openCatalogue } from './catalogues.ts';
import { faultOf } from './faults.ts';

for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  if (!/(?<!\.test)\.tsx?$/.test(name)) continue;
  for (const text of bareText(readFileSync(`src/${name}`, 'utf8'), name)) {
    console.error(`src/${name}:${text} (is not in a message)`);
    process.exitCode = 1;
  }
}

const catalogue = await openCatalogue();
const messages = await catalogue.collect();
if (!messages) throw new Error('The messages could not be read from the source.');

for (const [language, entries] of Object.entries(await catalogue.readAll())) {
  for (const [id, { message = id }] of Object.entries(messages)) {
    const fault = faultOf(message, entries[id]?.translation ?? '', language);
    if (!fault) continue;
    console.error(`locales/${language}.po: "${message}" ${fault}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) console.error('Run `make messages`, and see docs/languages.md.');
