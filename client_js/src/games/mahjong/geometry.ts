// Where tiles are drawn, and how they lie to each other.
import type { Tile } from '../../wire/mahjong';

export type Place = [x: number, y: number, z: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const WIDTH = 60;
export const HEIGHT = 78;
/** It shows on a tile's right and below it. */
export const THICKNESS = 7;
const MARGIN = 10;

export function viewBoxOf({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}

/** How a layout is drawn. */
export interface Perspective {
  bounds: Box;
  cornerOf(tile: Pick<Tile, 'x' | 'y' | 'z'>): [x: number, y: number];
}

export function perspectiveOf(places: Place[]): Perspective {
  // Each layer lies a little up and left, but no pile leans so far as to hide the tile beside it.
  const lean = Math.min(THICKNESS, WIDTH / 2 / Math.max(...places.map(([, , z]) => z)));
  const cornerOf: Perspective['cornerOf'] = ({ x, y, z }) => [
    (x * WIDTH) / 2 - z * lean,
    (y * HEIGHT) / 2 - z * lean,
  ];
  const corners = places.map(([x, y, z]) => cornerOf({ x, y, z }));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const width = Math.max(...xs) + WIDTH + THICKNESS + MARGIN - x;
  const height = Math.max(...ys) + HEIGHT + THICKNESS + MARGIN - y;
  return { bounds: { x, y, width, height }, cornerOf };
}

/** Each tile's side goes under its neighbours to the right and below, even half a tile off. */
export function inPaintingOrder(tiles: Tile[]): Tile[] {
  return tiles.toSorted((a, b) => a.z - b.z || a.x + a.y - b.x - b.y || a.id - b.id);
}

export function tilesAt(places: Place[], faces: [number, string | null][]): Tile[] {
  return faces.map(([id, face]) => {
    const [x = 0, y = 0, z = 0] = places[id] ?? [];
    return { id, x, y, z, face };
  });
}

export interface Lie {
  /** At least a quarter of the face can be seen. */
  inSight: Set<number>;
  covered: Set<number>;
  free: Set<number>;
}

/** The server lists pairs, but a free tile without a partner must look free too. */
export function lieOf(tiles: Tile[]): Lie {
  const cellsOf = ({ x, y }: Tile) => [
    `${x} ${y}`,
    `${x + 1} ${y}`,
    `${x} ${y + 1}`,
    `${x + 1} ${y + 1}`,
  ];
  const rising = tiles.toSorted((a, b) => a.z - b.z);
  const uppermost = new Map(rising.flatMap((tile) => cellsOf(tile).map((cell) => [cell, tile.id])));
  const taken = new Set(tiles.map(({ x, y, z }) => `${x} ${y} ${z}`));
  const beside = (x: number, { y, z }: Tile) =>
    [y - 1, y, y + 1].some((row) => taken.has(`${x} ${row} ${z}`));
  const lie: Lie = { inSight: new Set(uppermost.values()), covered: new Set(), free: new Set() };
  for (const tile of tiles) {
    if (cellsOf(tile).some((cell) => uppermost.get(cell) !== tile.id)) lie.covered.add(tile.id);
    else if (!beside(tile.x - 2, tile) || !beside(tile.x + 2, tile)) lie.free.add(tile.id);
  }
  return lie;
}

export function nearest(tiles: Tile[], to: Tile): Tile | undefined {
  const distance = ({ x, y }: Tile) => Math.hypot(x - to.x, y - to.y);
  return tiles.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** Left and right run through the rows as one reads, so that they reach every tile. */
export function tileAfterKey(tiles: Tile[], from: Tile, key: string): Tile | undefined {
  const row = ({ y }: Tile) => Math.floor(y / 2);
  const reading = tiles.toSorted((a, b) => row(a) - row(b) || a.x - b.x);
  const at = reading.findIndex(({ id }) => id === from.id);
  const beyond = (way: number) => tiles.filter(({ y }) => (y - from.y) * way > 0);
  return {
    ArrowLeft: reading.at(Math.max(at, 0) - 1),
    ArrowRight: reading[(at + 1) % reading.length],
    ArrowUp: nearest(beyond(-1), from) ?? from,
    ArrowDown: nearest(beyond(1), from) ?? from,
    Home: reading[0],
    End: reading.at(-1),
  }[key];
}
