// A plug-in's board: a plain JavaScript module, as docs/plugins.md describes it.

import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sentences } from '../../i18n/formats';
import { explain, toast } from '../../ui/notices';
import type { AnyModule, Options } from '../catalog';
import type { BoardProps, Move } from '../module';
import plain from './board';

type Props = BoardProps<unknown, unknown, Options>;

/** Plug-ins rely on these names for good, so they get no others. */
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
  draw(element: HTMLElement, table: object): void;
  narrate?(move: Move<unknown>, names: string[]): string;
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

function adapt(plugin: Plugin): AnyModule {
  function Board(props: Props) {
    const element = useRef<HTMLDivElement>(null);
    const [failed, setFailed] = useState(false);
    useLayoutEffect(() => {
      if (!element.current) return;
      try {
        plugin.draw(element.current, Object.fromEntries(TOLD.map((name) => [name, props[name]])));
      } catch (error) {
        report(error);
        setFailed(true);
      }
    });
    return failed ? <plain.Board {...props} /> : <div ref={element} class="plugin-board" />;
  }

  function narrate(move: Move<unknown>, names: string[]): string {
    try {
      return String((plugin.narrate ?? plain.narrate)(move, names));
    } catch (error) {
      console.warn(error);
      return plain.narrate(move, names);
    }
  }

  const paragraphs = [plugin.rules ?? []].flat();
  const Rules = () => paragraphs.map((text) => <p key={text}>{String(text)}</p>);
  return { Board, narrate, sides: plugin.sides, Rules: paragraphs.length ? Rules : plain.Rules };
}

async function load(board: string): Promise<AnyModule> {
  const url = new URL(board, document.baseURI).href;
  try {
    const plugin: Plugin = await import(/* @vite-ignore */ url);
    if (plugin.stylesheet) await addStylesheet(new URL(plugin.stylesheet, url).href);
    return adapt(plugin);
  } catch (error) {
    report(error);
    return plain;
  }
}

const loaded: Record<string, Promise<AnyModule>> = {};

/** The plain board stands in where there is none, or where it fails. */
export async function loadPlugin(board: string | undefined): Promise<AnyModule> {
  if (!board) return plain;
  loaded[board] ??= load(board);
  return loaded[board];
}
