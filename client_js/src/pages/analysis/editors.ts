import type { Editor } from '../../games/editor';
import { withWords } from '../../i18n/language';

const EDITORS = import.meta.glob<Editor>('../../games/*/editor.tsx', { import: 'default' });

/** The games that have an analysis board. */
export const ANALYSED = Object.keys(EDITORS).map((path) => path.split('/').at(-2));

export async function loadEditor(game: string): Promise<Editor | undefined> {
  const load = EDITORS[`../../games/${game}/editor.tsx`];
  return load && withWords(load());
}
