// Cuts each catalogue into pieces, one for each chunk of the build that has messages.
import { createHash } from 'node:crypto';
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import type { Plugin } from 'vite';
import { PSEUDO_LANGUAGE } from '../src/i18n/codes.ts';
import { config, readCatalogues } from './catalogues.ts';
import { expandMacros, MARKED_ID, type Messages, USES_MACROS } from './macros.ts';
import { inPseudoLanguage } from './pseudo.ts';

/** Stands for the name of a module's piece, until the module's chunk is known. */
const PIECE = '__PIECE_OF_THIS_CHUNK__';

type Catalogues = { [language: string]: { [id: string]: { translation?: string } } };

interface Message {
  id: string;
  english: string;
  /** Its id in the build. Lingui's hashes don't compress. */
  number: number;
}

/** The JSON of these messages in each language. One that isn't translated is left out. */
function piecesOf(messages: Message[], catalogues: Catalogues): [string, string][] {
  const json = (translate: (message: Message) => unknown) =>
    JSON.stringify(Object.fromEntries(messages.map((one) => [one.number, translate(one)])));
  const pieces = Object.entries(catalogues).map(([language, entries]): [string, string] => [
    language,
    json(({ id }) => {
      const translation = entries[id]?.translation;
      return translation ? compileMessageOrThrow(translation) : undefined;
    }),
  ]);
  return [...pieces, [PSEUDO_LANGUAGE, json(({ english }) => inPseudoLanguage(english))]];
}

export function languages(): Plugin {
  const byModule = new Map<string, Messages>();
  const runtime = JSON.stringify(config.runtimeConfigModule.i18n[0]);
  let catalogues: Catalogues = {};
  let known = new Map<string, Message>();
  return {
    name: 'languages',
    enforce: 'pre',
    config: () => ({ define: { 'import.meta.env.LANGUAGES': JSON.stringify(config.locales) } }),
    transform: {
      filter: { id: /\/src\/.*\.tsx?$/, code: USES_MACROS },
      async handler(source, id) {
        const { code, messages } = await expandMacros(source, id);
        byModule.set(id, messages);
        return `${code}\nimport { needPiece as _need } from ${runtime};\n_need('${PIECE}');`;
      },
    },
    async renderStart() {
      catalogues = Object.fromEntries(await readCatalogues());
      const all = [...byModule.keys()].sort().flatMap((id) => [...(byModule.get(id) ?? [])]);
      known = new Map(all.map(([id, english], number) => [id, { id, english, number }]));
    },
    renderChunk(code, { name }) {
      if (!code.includes(PIECE)) return null;
      const messages = [...code.matchAll(MARKED_ID)].flatMap(([, id = '']) => known.get(id) ?? []);
      const pieces = piecesOf(messages, catalogues);
      const hash = createHash('sha256').update(pieces.join()).digest('hex').slice(0, 8);
      for (const [language, source] of pieces) {
        this.emitFile({
          type: 'asset',
          fileName: `assets/${name}-${hash}.${language}.json`,
          source,
        });
      }
      return code
        .replaceAll(PIECE, `${name}-${hash}`)
        .replace(MARKED_ID, (_, id) => String(known.get(id)?.number));
    },
  };
}
