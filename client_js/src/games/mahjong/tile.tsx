import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { classes } from '../../ui/button';
import type { Tile } from '../../wire/mahjong';
import { Face } from './art/face';
import { faceName } from './faces';
import {
  HEIGHT,
  inPaintingOrder,
  lieOf,
  type Perspective,
  type Place,
  perspectiveOf,
  THICKNESS,
  viewBoxOf,
  WIDTH,
} from './geometry';
import './tile.css';

const ROUND = 6;
const LAYER_TINTS = 5;

/** The outline of a face that is swept `depth` down and to the right. */
function block(depth: number): string {
  const [across, down] = [WIDTH - 2 * ROUND, HEIGHT - 2 * ROUND];
  const arc = `a${ROUND} ${ROUND} 0 0 1`;
  return (
    `M${ROUND} 0h${across}${arc} 4.2 1.8l${depth} ${depth}${arc} 1.8 4.2v${down}${arc} -6 6` +
    `h-${across}${arc} -4.2 -1.8l-${depth} -${depth}${arc} -1.8 -4.2v-${down}${arc} 6 -6z`
  );
}

const [TOP, BONE, BACK] = [0, 2.5, THICKNESS].map(block);

export function layerClass(z: number): string {
  return `layer-${Math.min(z, LAYER_TINTS - 1)}`;
}

/** A tile with its top left corner at the origin. */
export function Block({ face }: { face: string | null }) {
  return useMemo(
    () => (
      <g class="mj-block">
        <path class="mj-back" d={BACK} />
        <path class="mj-bone" d={BONE} />
        <path class="mj-top" d={TOP} />
        {face && <Face key={face} face={face} />}
        <path class="mj-glaze" d={TOP} />
      </g>
    ),
    [face],
  );
}

export function TileIcon({ face, named }: { face: string; named?: boolean }) {
  return (
    <svg
      class="mj-icon mj-tile layer-4"
      viewBox={`-1 -1 ${WIDTH + THICKNESS + 2} ${HEIGHT + THICKNESS + 2}`}
      role="img"
      aria-hidden={!named}
    >
      <title>{faceName(face)}</title>
      <Block face={face} />
    </svg>
  );
}

/**
 * Tiles from the table upward, each layer on one shadow of its own. Widening outlines soften it,
 * since a blur would be slow to pan on a phone.
 */
export function layered(
  tiles: Tile[],
  { cornerOf }: Perspective,
  draw: (tile: Tile) => VNode,
): VNode[] {
  return [...new Set(tiles.map(({ z }) => z))]
    .sort((a, b) => a - b)
    .flatMap((z) => {
      const layer = inPaintingOrder(tiles.filter((tile) => tile.z === z));
      const outline = layer
        .map(cornerOf)
        .map(([x, y]) => `M${x + 4} ${y + 4}h${WIDTH - 8}l9 9v${HEIGHT - 8}h${8 - WIDTH}l-9-9z`)
        .join('');
      const shadow = (
        <g key={`shadow ${z}`} class={classes('mj-shadow', z > 0 && 'raised')}>
          {[11, 15, 19, 23].map((spread) => (
            <path key={spread} d={outline} stroke-width={spread} />
          ))}
        </g>
      );
      return [shadow, ...layer.map(draw)];
    });
}

interface PictureProps {
  places: Place[];
  tiles: Tile[];
  label: string;
  shadeBlocked?: boolean;
}

/** A board to look at. */
export function HeapPicture({ places, tiles, label, shadeBlocked }: PictureProps) {
  const perspective = perspectiveOf(places);
  const { inSight, free } = lieOf(tiles);
  return (
    <svg
      class={classes('mj-picture', shadeBlocked && 'mj-shading')}
      viewBox={viewBoxOf(perspective.bounds)}
      role="img"
      aria-label={label}
    >
      {layered(tiles, perspective, (tile) => (
        <g
          key={tile.id}
          class={classes('mj-tile', layerClass(tile.z), !free.has(tile.id) && 'blocked')}
          transform={`translate(${perspective.cornerOf(tile)})`}
        >
          <Block face={inSight.has(tile.id) ? tile.face : null} />
        </g>
      ))}
    </svg>
  );
}
