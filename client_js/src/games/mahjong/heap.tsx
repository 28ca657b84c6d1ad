// The board that one plays on.
import { t } from '@lingui/core/macro';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Button, classes } from '../../ui/button';
import { playSound } from '../../ui/sound';
import type { Tile } from '../../wire/mahjong';
import {
  HEIGHT,
  type Lie,
  nearest,
  type Perspective,
  perspectiveOf,
  tileAfterKey,
  WIDTH,
} from './geometry';
import { isMatch, type Picking, type Props, signatureOf, tilesOf } from './picking';
import { lightMatches, shadeBlocked } from './preferences';
import { Block, layerClass, layered } from './tile';
import { tileName } from './words';
import { useZoom } from './zoom';
import './heap.css';

/** In pixels. Narrower tiles are hard to hit with a finger, so zooming is offered. */
const COMFORTABLE = 36;
const SHAKE = { translate: ['0', '-3px', '3px', '-2px', '0'] };

/** What the latest change to the board did, where it is to be shown in motion. */
function useChange(props: Props) {
  const { tiles } = props.view;
  const before = useRef(tiles);
  return useMemo(() => {
    const old = props.animate ? before.current : tiles;
    before.current = tiles;
    const missing = (from: Tile[], others: Tile[]) => {
      const ids = new Set(others.map(({ id }) => id));
      return from.filter(({ id }) => !ids.has(id));
    };
    const shuffled = props.animate && props.last?.events[0]?.type === 'shuffle';
    const gone = missing(old, tiles).slice(0, 2);
    return { gone: gone.sort((a, b) => a.x - b.x), back: missing(tiles, old), shuffled };
  }, [signatureOf(props)]);
}

/** A pair that was taken lifts off, meets in the middle and fades. */
function Leaving({ pair, cornerOf }: { pair: Tile[]; cornerOf: Perspective['cornerOf'] }) {
  return pair.map((tile, at) => {
    const [[x, y], [otherX, otherY]] = [cornerOf(tile), cornerOf(pair[1 - at] ?? tile)];
    const meeting = `${(otherX - x + (at ? WIDTH : -WIDTH)) / 2}px ${(otherY - y) / 2}px`;
    return (
      <g
        key={tile.id}
        class="mj-tile layer-4 leaving"
        transform={`translate(${cornerOf(tile)})`}
        style={{ '--meeting': meeting }}
      >
        <Block face={tile.face} />
      </g>
    );
  });
}

interface HeapProps {
  table: Props;
  lie: Lie;
  picking: Picking;
  hinted: number[];
}

export function Heap({ table, lie, picking, hinted }: HeapProps) {
  const { view } = table;
  const playable = table.canMove || table.pending !== null;
  const frame = useRef<HTMLDivElement>(null);
  const perspective = perspectiveOf(view.places);
  const { bounds, cornerOf } = perspective;
  const zoom = useZoom(frame, bounds);
  const centreOf = (tile: Tile) => {
    const [x, y] = cornerOf(tile);
    return { x: x + WIDTH / 2, y: y + HEIGHT / 2 };
  };
  const change = useChange(table);
  const sent = tilesOf(table.pending);
  const free = view.tiles.filter(({ id }) => lie.free.has(id));
  const [selected] = picking.picked;

  const [cursor, setCursor] = useState<Tile | null>(null);
  const current = (cursor && nearest(free, cursor)) ?? free.at(-1);
  const elementOf = (tile?: Tile) =>
    frame.current?.querySelector<SVGElement>(`[data-tile="${tile?.id}"]`);
  const byKeyboard = useRef(false);
  useLayoutEffect(() => {
    // The tile that had the focus has left the board, or was hidden by a pause.
    if (byKeyboard.current && document.activeElement === document.body) elementOf(current)?.focus();
  }, [change, playable]);
  useLayoutEffect(() => {
    zoom.reveal(...view.tiles.filter(({ id }) => hinted.includes(id)).map(centreOf));
  }, [hinted.join()]);

  function press(tile: Tile): void {
    if (!playable || sent.includes(tile.id) || picking.pick(tile)) return;
    playSound('refuse');
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches)
      elementOf(tile)?.firstElementChild?.animate(SHAKE, 220);
  }

  function onKeyDown(event: KeyboardEvent, tile: Tile): void {
    if (event.altKey || event.ctrlKey || event.metaKey || !playable) return;
    const next = tileAfterKey(free, tile, event.key);
    if (next) {
      elementOf(next)?.focus();
      zoom.reveal(centreOf(next));
    } else if (event.key === 'Enter' || event.key === ' ') press(tile);
    else if (event.key === 'Escape') picking.drop();
    else return;
    byKeyboard.current = true;
    event.preventDefault();
  }

  function draw(tile: Tile) {
    const { id } = tile;
    const [isFree, inSight] = [lie.free.has(id), lie.inSight.has(id) || sent.includes(id)];
    const picked = picking.picked.some((other) => other.id === id);
    const lit = lightMatches.value && !view.tournament && selected && isMatch(selected, tile);
    const look = classes(
      'mj-tile',
      layerClass(tile.z),
      sent.includes(id) ? 'sent' : isFree ? 'free' : 'blocked',
      picked && 'picked',
      lit && isFree && 'matching',
      hinted.includes(id) && 'hinted',
      change.back.some((other) => other.id === id) && 'returning',
    );
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button
      <g
        key={id}
        class={look}
        transform={`translate(${cornerOf(tile)})`}
        data-tile={id}
        role="button"
        aria-label={inSight ? tileName(tile, !isFree) : undefined}
        aria-hidden={!inSight}
        aria-pressed={isFree ? picked : undefined}
        aria-disabled={!isFree || !playable}
        tabindex={inSight ? (id === current?.id ? 0 : -1) : undefined}
        onClick={() => press(tile)}
        onKeyDown={(event) => onKeyDown(event, tile)}
        onFocus={() => setCursor(tile)}
        onPointerDown={() => {
          byKeyboard.current = false;
        }}
      >
        <Block face={inSight ? tile.face : null} />
      </g>
    );
  }

  return (
    <div class="mj-frame" ref={frame}>
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset */}
      <svg
        class={classes(
          'mj-heap',
          playable && 'playable',
          zoom.zoomed && 'zoomed',
          change.shuffled && 'shuffled',
          shadeBlocked.value && 'mj-shading',
        )}
        viewBox={zoom.viewBox}
        role="group"
        aria-label={t`Tiles. The arrow keys move between the free ones.`}
        {...zoom.gestures}
      >
        {layered(view.tiles, perspective, draw)}
        <Leaving pair={change.gone} cornerOf={cornerOf} />
      </svg>
      {(zoom.zoomed || zoom.tileWidth < COMFORTABLE) && (
        <Button
          class="mj-zoom"
          small
          icon={zoom.zoomed ? 'minus' : 'plus'}
          label={zoom.zoomed ? t`Show the whole board` : t`Zoom in`}
          onClick={zoom.toggle}
        />
      )}
    </div>
  );
}
