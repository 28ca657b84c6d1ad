import { expect, test } from 'vitest';
import { inPaintingOrder, lieOf, type Place, tileAfterKey } from './geometry';

// biome-ignore format: as they lie
const PLACES: Place[] = [
  [2, 0, 0], [4, 0, 0], [6, 0, 0],
  [0, 1, 0],
  [2, 2, 0], [4, 2, 0], [7, 2, 0],
  [4, 0, 2], [8, 3, 1],
];
const TILES = PLACES.map(([x, y, z], id) => ({ id, x, y, z, face: null }));

test('half a side blocks, a quarter covers from any height, and a gap does neither', () => {
  const { free, covered, inSight } = lieOf(TILES);
  expect([...free]).toEqual([2, 3, 5, 7, 8]);
  expect([...covered]).toEqual([1, 6]);
  expect(TILES.filter(({ id }) => !inSight.has(id)).map(({ id }) => id)).toEqual([1]);
});

test('a tile between two rows is painted before both of its right neighbours', () => {
  expect(inPaintingOrder(TILES)[0]?.id).toBe(3);
});

test.each(['ArrowLeft', 'ArrowRight'])('%s reaches every free tile', (key) => {
  const free = TILES.filter(({ id }) => lieOf(TILES).free.has(id));
  const reached = free.slice(0, 1);
  for (const from of reached) {
    const next = tileAfterKey(free, from, key);
    if (next && !reached.includes(next)) reached.push(next);
  }
  expect(reached).toHaveLength(free.length);
});
