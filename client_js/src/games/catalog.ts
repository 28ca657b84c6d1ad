// The games that the server offers, and the code that draws each.

import { t } from '@lingui/core/macro';
import { signal } from '@preact/signals';
import { withWords } from '../i18n/language';
import { pluginLabel } from '../i18n/phrases';
import { Problem } from '../i18n/problem';
import { addPluginCatalogues } from '../i18n/server-catalogues';
import { get } from '../net/http';
import type { GameModule } from './module';
import type { Schema } from './plain/schema';
import { titleOf } from './titles';

export interface GameInfo {
  id: string;
  name: string;
  seats: [fewest: number, most: number];
  options: Schema;
  /** The URL of a plug-in's own board. */
  board?: string;
  description?: string;
  /** Those that a plug-in has a catalogue in. */
  languages?: string[];
  /** The URL of a plug-in's picture. */
  picture?: string;
  /** Given where a computer player's level makes no difference. */
  computer?: 'one_level' | 'random';
}

export type Options = { [name: string]: unknown };
export type AnyModule = GameModule<unknown, unknown, Options>;
export type Game = GameInfo & { module: AnyModule };

const MODULES = import.meta.glob<AnyModule>('./*/index.tsx', { import: 'default' });

let games: Promise<GameInfo[]> | undefined;

/** What `listGames` has fetched, for code that can't wait for it. */
export const listedGames = signal<GameInfo[] | null>(null);

/** Its `name` follows the language. */
function titled<Info extends GameInfo>(game: Info): Info {
  return {
    ...game,
    get name() {
      return titleOf(game.id) ?? pluginLabel(game.name, game.id);
    },
  };
}

export function listGames(): Promise<GameInfo[]> {
  games ??= get<GameInfo[]>('api/games').then(
    async (all) => {
      await addPluginCatalogues(all);
      listedGames.value = all.map(titled);
      return listedGames.value;
    },
    (error) => {
      games = undefined;
      throw error;
    },
  );
  return games;
}

export async function findGame(id: string): Promise<GameInfo> {
  const game = (await listGames()).find((game) => game.id === id);
  if (!game) throw new Problem(() => t`This server has no such game.`);
  return game;
}

export const suitsTwo = ({ seats }: GameInfo) => seats[0] <= 2 && seats[1] >= 2;

export const isBuiltIn = (id: string) => `./${id}/index.tsx` in MODULES;

async function loadModule(id: string): Promise<AnyModule> {
  const builtIn = MODULES[`./${id}/index.tsx`];
  if (builtIn) return builtIn();
  const [{ board }, { loadPlugin }] = await Promise.all([findGame(id), import('./plain/plugin')]);
  return loadPlugin(id, board);
}

export async function loadGame(id: string): Promise<Game> {
  const [info, module] = await Promise.all([findGame(id), withWords(loadModule(id))]);
  return titled({ ...info, module });
}
