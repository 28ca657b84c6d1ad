import { expect, test } from 'vitest';
import type { Record } from '../../wire/protocol';
import { packed, unpacked } from './link';
import { extend, LIMITS, type Node, subtree, Tree } from './tree';

const moves = (text: string) => text.split(' ').map((move) => ({ seat: 0, move }));
const named = (tree: Tree, move: string) =>
  subtree(tree.root).find((node) => node.move === move) as Node;
const mainLine = (tree: Tree) =>
  tree
    .record()
    .moves.map(({ move }) => move)
    .join(' ');

// a b (c {Why?} d (e)) f, and then a resignation.
const GAME: Record = {
  format: 1,
  game: 'reversi',
  options: {},
  players: ['Ada', 'Bo'],
  moves: moves('a b f'),
  result: { winners: [0], scores: [0, 0], reason: 'resigned' },
  notes: [
    { ply: 0, comment: 'なぜ' },
    {
      ply: 1,
      variations: [
        {
          moves: moves('c d'),
          notes: [{ ply: 1, comment: 'Why?', variations: [{ moves: moves('e') }] }],
        },
      ],
    },
  ],
};

test('a record comes back from a tree, and from a link, as it was', async () => {
  expect(new Tree(GAME).record()).toEqual(GAME);
  const link = await packed(GAME);
  expect(link).toMatch(/^[\w-]+$/);
  expect(JSON.parse(await (await unpacked(link)).text())).toEqual(GAME);
  await expect(unpacked(link.slice(0, -9))).rejects.toThrow();
  await expect(unpacked(await packed({ ...GAME, event: 'x'.repeat(2e6) }))).rejects.toThrow();
});

test('a variation is promoted a level at a time, and the result stays with its own line', () => {
  const tree = new Tree(GAME);
  tree.promote(named(tree, 'e'));
  expect(mainLine(tree)).toBe('a b f');
  tree.promote(named(tree, 'e'));
  expect([mainLine(tree), tree.record().result]).toEqual(['a c e', undefined]);
  tree.cut(named(tree, 'c'));
  expect([mainLine(tree), tree.record().result]).toEqual(['a b f', GAME.result]);
});

test('playing on after a resignation is a variation until it is promoted', () => {
  const tree = new Tree(GAME);
  const more = extend(named(tree, 'f'), { seat: 0, move: 'g' });
  expect([named(tree, 'f'), more].map((at) => tree.resultAt(at))).toEqual([GAME.result, undefined]);
  expect(tree.record().notes?.at(-1)).toEqual({ ply: 3, variations: [{ moves: moves('g') }] });
  expect(new Tree(tree.record()).record()).toEqual(tree.record());
  tree.promote(more);
  expect([mainLine(tree), tree.record().result]).toEqual(['a b f g', undefined]);
});

test('an edit that could not be saved is taken back', () => {
  const tree = new Tree({ ...GAME, notes: [] });
  let [at, depth] = [tree.root, 0];
  const nest = () => {
    extend(at, { seat: 0, move: 'main' });
    at = extend(at, { seat: 0, move: 'aside' });
  };
  while (tree.tryEdit(at, nest)) depth++;
  expect([depth, at.parent?.children]).toEqual([LIMITS.depth, []]);
  const comment = 'x'.repeat(LIMITS.characters + 1);
  expect(tree.tryEdit(tree.root, () => Object.assign(tree.root, { comment }))).toBe(false);
  expect(tree.root.comment).toBe('');
});
