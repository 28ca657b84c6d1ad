// The games that the server offers, and the code that draws each.
import { t } from '@lingui/core/macro';
import { withWords } from '../i18n/language';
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
}

export type Options = { [name: string]: unknown };
export type AnyModule = GameModule<unknown, unknown, Options>;
export type Game = GameInfo & { module: AnyModule };

const MODULES = import.meta.glob<AnyModule>('./*/index.tsx', { import: 'default' });

let games: Promise<GameInfo[]> | undefined;

/** Its `name` follows the language. */
function titled<Info extends GameInfo>(game: Info): Info {
  return {
    ...game,
    get name() {
      return titleOf(game.id) ?? game.name;
    },
  };
}

export function listGames(): Promise<GameInfo[]> {
  games ??= get<GameInfo[]>('api/games').then(
    (all) => all.map(titled),
    (error) => {
      games = undefined;
      throw error;
    },
  );
  return games;
}

export async function findGame(id: string): Promise<GameInfo> {
  const game = (await listGames()).find((game) => game.id === id);
  if (!game) throw new Error(t`This server has no such game.`);
  return game;
}

async function loadModule(id: string): Promise<AnyModule> {
  const builtIn = MODULES[`./${id}/index.tsx`];
  if (builtIn) return builtIn();
  const [{ board }, { loadPlugin }] = await Promise.all([findGame(id), import('./plain/plugin')]);
  return loadPlugin(board);
}

export async function loadGame(id: string): Promise<Game> {
  const [info, module] = await Promise.all([findGame(id), withWords(loadModule(id))]);
  return titled({ ...info, module });
}
