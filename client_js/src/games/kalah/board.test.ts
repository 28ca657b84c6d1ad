import { expect, test } from 'vitest';
import { foreseeOware } from '../oware/foresee';
import { foreseeKalah } from './foresee';
import { heap, layOut } from './layout';
import { stage, still } from './scenes';
import { narrate } from './words';

const PHONE: [number, number] = [344, 450];
const LAPTOP: [number, number] = [900, 560];
const counts = (bowls: number[][]) => bowls.map(({ length }) => length);

test.each([0, 1])('seat %i has its own row nearest, or its own store on a phone', (seat) => {
  const own = (box: [number, number]) => {
    const layout = layOut(6, 48, seat, box);
    return { ...layout, bowls: layout.bowls.filter((bowl) => bowl.seat === seat) };
  };
  const [wide, tall] = [own(LAPTOP), own(PHONE)];
  expect([wide.upright, tall.upright]).toEqual([false, true]);
  expect(wide.bowls[0].y).toBeGreaterThan(wide.height / 2);
  expect(wide.bowls[6].x).toBeGreaterThan(wide.bowls[5].x);
  expect(tall.bowls[0].x).toBeLessThan(tall.width / 2);
  expect(tall.bowls[6].y).toBeGreaterThan(tall.bowls[5].y);
});

test.each([1, 2, 6, 12])('%i pits fit their box, and a bowl holds every stone', (pits) => {
  for (const box of [PHONE, LAPTOP]) {
    const { width, height, scale, bowls, stoneRadius } = layOut(pits, pits * 48, 0, box);
    expect(Math.max((width * scale) / box[0], (height * scale) / box[1])).toBeLessThan(1.0001);
    const [bowl] = bowls;
    expect(Math.min(bowl.width, bowl.height) * scale).toBeGreaterThan(24);
    for (const { x, y } of heap(bowl, pits * 48, stoneRadius)) {
      expect(Math.abs(x - bowl.x) + stoneRadius).toBeLessThan(bowl.width / 2);
      expect(Math.abs(y - bowl.y) + stoneRadius).toBeLessThan(bowl.height / 2);
    }
  }
});

test('stones fall one by one, and none is lost on the way to the store', () => {
  const ring = [2, 0, 0, 0, 5, 1, 1, 0];
  const events = foreseeKalah()(ring, 0);
  const scenes = stage(still(ring).bowls, { seat: 0, move: '1', events });
  expect(scenes.slice(0, 3).map(({ hand }) => hand.length)).toEqual([2, 1, 0]);
  for (const { bowls, hand } of scenes) expect(new Set([...bowls.flat(), ...hand]).size).toBe(9);
  expect(counts(scenes.at(-1).bowls)).toEqual([0, 1, 0, 6, 0, 1, 1, 0]);
});

test('a jump to another position leaves stones where they can stay', () => {
  expect(still([1, 3, 0, 0], [[0, 1], [2], [3], []]).bowls).toEqual([[0], [2, 1, 3], [], []]);
});

test.each([
  ['always', 'capture'],
  ['nonempty', 'sow'],
  ['never', 'sow'],
] as const)('with captures %s, a stone that faces nothing ends in a %s', (rule, type) => {
  expect(foreseeKalah(rule)([1, 0, 2, 0, 3, 0, 3, 0], 0).at(-1).type).toBe(type);
});

test('a grand slam is foreseen and explained', () => {
  const events = foreseeOware([2, 0, 3, 1, 0, 2, 19, 1, 2, 0, 0, 0, 0, 18], 5);
  expect(narrate({ seat: 0, move: '6', events }, ['Ada', 'Bo'])).toBe(
    "Ada sows 2 stones from pit 6. A grand slam: it would take all of Bo's stones, so it takes none.",
  );
});
