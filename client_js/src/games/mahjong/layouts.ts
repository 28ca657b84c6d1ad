// The layouts that this browser has imported, and what a layout is called.

import { capital } from '../../pages/words';
import { isolated } from '../../ui/names';
import { stored } from '../../ui/stored';
import type { Options, View } from '../../wire/mahjong';
import type { Place } from './geometry';

export const DEFAULT_LAYOUT = 'turtle';
const IMPORTS_KEPT = 40;

export interface Layout {
  name: string;
  tiles: Place[];
}

export const imported = stored<Layout[]>('mahjong-layouts', []);
/** The layout that was last played, which the next new game starts from. */
export const latest = stored<{ layout?: string | Place[] }>('mahjong-latest', {});

/** A game lists its places in an order of its own. */
export function keyOf(layout: string | Place[]): string {
  return typeof layout === 'string' ? layout.toLowerCase() : layout.map(String).sort().join(' ');
}

export function findImported(layout: string | Place[]): Layout | undefined {
  const key = keyOf(layout);
  return imported.value.find(({ tiles }) => tiles.length === layout.length && keyOf(tiles) === key);
}

/** The oldest make way for the new, but a list that one large file has filled never shrinks. */
export function addImported(added: Layout[]): void {
  const before = imported.peek();
  const distinct = new Map([...added, ...before].map((one) => [keyOf(one.tiles), one]));
  const most = Math.max(IMPORTS_KEPT, added.length, before.length);
  imported.value = [...distinct.values()].slice(0, most);
}

/** Opening a link is no reason to lose a layout, so none makes way. */
export function addFromLink(layout: Layout): void {
  if (!findImported(layout.tiles)) imported.value = [layout, ...imported.peek()];
}

export function layoutOf({ layout, places }: View): string | Place[] {
  return layout ?? places;
}

export function layoutName(layout: string | Place[]): string {
  if (typeof layout === 'string') return capital(layout);
  return isolated(findImported(layout)?.name ?? `Own layout of ${layout.length} tiles`);
}

/** Which game this is, as in "Turtle · Game 2026 · Tournament". */
export function describeOptions({ layout = DEFAULT_LAYOUT, number, tournament }: Options): string {
  const facts = [
    layoutName(layout),
    number != null && `Game ${number}`,
    tournament && 'Tournament',
  ];
  return facts.filter(Boolean).join(' · ');
}

export function titleOf(view: View): string {
  return describeOptions({ ...view, layout: layoutOf(view) });
}
