import type { ComponentType } from 'preact';
import type { Options } from '../../games/catalog';
import type { SetupProps } from '../../games/module';
import { withWords } from '../../i18n/language';

type Setup = ComponentType<SetupProps<Options>>;

const SETUPS = import.meta.glob<Setup>('../../games/*/setup.tsx', { import: 'default' });

/** A game's own form for its options, if it has one. */
export async function loadSetup(game: string): Promise<Setup | undefined> {
  const load = SETUPS[`../../games/${game}/setup.tsx`];
  return load && withWords(load());
}
