import { expect, test, vi } from 'vitest';
import type { Place } from './geometry';
import { addFromLink, addImported, imported, ownName } from './layouts';

vi.hoisted(() => vi.stubGlobal('addEventListener', () => {}));

const row = (gap: number): Place[] => [
  [0, 0, 0],
  [2 + gap, 0, 0],
];

test('the layouts of the latest 20 links are kept, and push out none from a file', () => {
  addImported([{ name: 'File', tiles: row(99) }]);
  for (let n = 0; n < 25; n++) addFromLink({ name: `${n}`, tiles: row(n) });
  addFromLink({ name: 'Too large', tiles: Array(1002).fill([0, 0, 0]) });
  const latest = Array.from({ length: 20 }, (_, n) => `${24 - n}`);
  expect(imported.value.map(({ name }) => name)).toEqual([...latest, 'File']);
});

test('a name is cleaned and cut before rivals are sent it', () => {
  addImported([{ name: `\u202e${'a'.repeat(100)}`, tiles: row(50) }]);
  expect(ownName(row(50))).toBe('a'.repeat(60));
});
