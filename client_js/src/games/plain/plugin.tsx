// A plug-in's board: a plain JavaScript module, as docs/plugins.md describes it.

import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sentences } from '../../i18n/formats';
import { pluginLabel } from '../../i18n/phrases';
import { explain, toast } from '../../ui/notices';
import type { AnyModule, Options } from '../catalog';
import type { BoardProps, Move } from '../module';
import plain from './board';
import { Buttons } from './buttons';
import { retell, type Translate, translator } from './narration';

type Props = BoardProps<unknown, unknown, Options>;

/** Plug-ins rely on these names for good, so they get no others but `t` and `button`. */
const TOLD = [
  'view',
  'options',
  'last',
  'animate',
  'names',
  'seat',
  'toMove',
  'canMove',
  'legal',
  'pending',
  'result',
  'play',
] as const;

interface Plugin {
  draw?(element: HTMLElement, table: object): void;
  narrate?(move: Move<unknown>, names: string[], t: Translate): string;
  rules?: string[];
  stylesheet?: string;
  sides?: AnyModule['sides'];
}

function report(error: unknown): void {
  console.warn(error);
  toast(sentences(t`This game’s own board failed, so here is a plain one.`, explain(error)));
}

function addStylesheet(href: string): Promise<unknown> {
  return new Promise((settle) => {
    const link = { rel: 'stylesheet', href, onload: settle, onerror: settle };
    document.head.append(Object.assign(document.createElement('link'), link));
  });
}

function adapt(game: string, plugin: Plugin): AnyModule {
  const label = (english: unknown) => pluginLabel(String(english), game);
  const translate = translator(game);

  function Board(props: Props) {
    // `draw` runs in an effect, which no signal follows. This redraws it when the wording changes.
    translate('');
    const element = useRef<HTMLDivElement>(null);
    const [failed, setFailed] = useState(false);
    const [, setClicks] = useState(0);
    const [buttons] = useState(() => new Buttons(() => setClicks((clicks) => clicks + 1)));
    useLayoutEffect(() => {
      const into = element.current;
      if (!into) return;
      try {
        const told = Object.fromEntries(TOLD.map((name) => [name, props[name]]));
        buttons.during(props, (button) => plugin.draw?.(into, { ...told, t: translate, button }));
      } catch (error) {
        report(error);
        setFailed(true);
      }
    });
    return failed ? <plain.Board {...props} /> : <div ref={element} class="plugin-board" />;
  }

  function narrate(move: Move<unknown>, names: string[]): string {
    try {
      if (plugin.narrate) return String(plugin.narrate(move, names, translate));
      return move.narration ? retell(move.narration, names, translate) : plain.narrate(move, names);
    } catch (error) {
      console.warn(error);
      return plain.narrate(move, names);
    }
  }

  const paragraphs = [plugin.rules ?? []].flat();
  const Rules = () => paragraphs.map((text) => <p key={text}>{label(text)}</p>);
  const sides = plugin.sides?.map(({ name, colour }) => ({
    colour,
    get name() {
      return label(name);
    },
  }));
  return {
    Board: plugin.draw ? Board : plain.Board,
    narrate,
    sides,
    Rules: paragraphs.length ? Rules : plain.Rules,
  };
}

async function load(game: string, board: string): Promise<AnyModule> {
  const url = new URL(board, document.baseURI).href;
  try {
    const plugin: Plugin = await import(/* @vite-ignore */ url);
    if (plugin.stylesheet) await addStylesheet(new URL(plugin.stylesheet, url).href);
    return adapt(game, plugin);
  } catch (error) {
    report(error);
    return adapt(game, {});
  }
}

const loaded: Record<string, Promise<AnyModule>> = {};

/** The plain board stands in where there is none, or where it fails. */
export async function loadPlugin(game: string, board: string | undefined): Promise<AnyModule> {
  if (!board) return adapt(game, {});
  loaded[board] ??= load(game, board);
  return loaded[board];
}
