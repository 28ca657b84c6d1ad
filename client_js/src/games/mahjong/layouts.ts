// The layouts that this browser has imported, and what a layout is called.

import type { MessageDescriptor } from '@lingui/core';
import { msg, plural, t } from '@lingui/core/macro';
import { say } from '../../i18n/language';
import { isolated } from '../../ui/names';
import { printable } from '../../ui/printable';
import { stored } from '../../ui/stored';
import type { Options, View } from '../../wire/mahjong';
import type { Place } from './geometry';

export const DEFAULT_LAYOUT = 'turtle';
export const MAX_NAME = 60;
const MAX_TILES = 1000;
const IMPORTS_KEPT = 40;
const LINKS_KEPT = 20;

const BUILT_IN: Record<string, MessageDescriptor> = {
  turtle: msg({ message: 'Turtle', context: 'mahjong layout' }),
  lantern: msg({ message: 'Lantern', context: 'mahjong layout' }),
  butterfly: msg({ message: 'Butterfly', context: 'mahjong layout' }),
  koi: msg({ message: 'Koi', context: 'mahjong layout' }),
  courtyard: msg({ message: 'Courtyard', context: 'mahjong layout' }),
  bridge: msg({ message: 'Bridge', context: 'mahjong layout' }),
  teacup: msg({ message: 'Teacup', context: 'mahjong layout' }),
};

export interface Layout {
  name: string;
  tiles: Place[];
  fromLink?: boolean;
}

export const imported = stored<Layout[]>('mahjong-layouts', []);
/** The layout that was last played, which the next new game starts from. */
export const latest = stored<{ layout?: string | Place[]; name?: string }>('mahjong-latest', {});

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
  // A key keeps its first place and its last value, so a file's name replaces a link's.
  const distinct = new Map([...added, ...before, ...added].map((one) => [keyOf(one.tiles), one]));
  const most = Math.max(IMPORTS_KEPT, added.length, before.length);
  imported.value = [...distinct.values()].slice(0, most);
}

/** Opening a link is no reason to lose an imported layout, so only those of older links make way. */
export function addFromLink(layout: Layout): void {
  if (findImported(layout.tiles) || layout.tiles.length > MAX_TILES) return;
  const all = [{ ...layout, fromLink: true }, ...imported.peek()];
  const dropped = all.filter(({ fromLink }) => fromLink).slice(LINKS_KEPT);
  imported.value = all.filter((one) => !dropped.includes(one));
}

/** What this browser calls a layout that is not built in, fit to be sent to rivals. */
export function ownName(layout: Place[]): string | undefined {
  const played = latest.value;
  const isLatest = !!played.layout && keyOf(played.layout) === keyOf(layout);
  const name = findImported(layout)?.name ?? (isLatest ? played.name : '');
  return printable(name ?? '', MAX_NAME) || undefined;
}

export function layoutOf({ layout, places }: View): string | Place[] {
  return layout ?? places;
}

export function layoutName({ layout = DEFAULT_LAYOUT, layout_name }: Options): string {
  if (typeof layout === 'string') {
    const name = BUILT_IN[keyOf(layout)];
    return name ? say(name) : layout;
  }
  const count = layout.length;
  return isolated(
    layout_name ??
      ownName(layout) ??
      t`Own layout of ${plural(count, { one: '# tile', other: '# tiles' })}`,
  );
}

/** Which game this is, as in "Turtle · Game 2026 · Tournament". */
export function describeOptions(options: Options): string {
  const { number, tournament } = options;
  const facts = [
    layoutName(options),
    number != null && t({ message: `Game ${number}`, context: 'mahjong' }),
    tournament && t({ message: 'Tournament', context: 'mahjong' }),
  ];
  return facts.filter(Boolean).join(' · ');
}

export function titleOf({ view, options }: { view: View; options: Options }): string {
  return describeOptions({ ...options, ...view, layout: layoutOf(view) });
}
