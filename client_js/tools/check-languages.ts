// Fails unless every catalogue translates every message of the source, with the same parameters.
import { openCatalogue } from './catalogues.ts';
import { faultOf } from './faults.ts';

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
