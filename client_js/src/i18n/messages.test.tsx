import { plural, t } from '@lingui/core/macro';
import type { VNode } from 'preact';
import { expect, test } from 'vitest';
import { Trans } from '#trans';
import { bestOf, directionOf } from './codes';

/** Calls the components, and writes the elements as `[tag:contents]`. */
function drawn(node: unknown): string {
  if (Array.isArray(node)) return node.map(drawn).join('');
  if (typeof node !== 'object') return String(node ?? '');
  const { type, props } = node as VNode;
  return typeof type === 'string' ? `[${type}:${drawn(props.children)}]` : drawn(type(props));
}

test('a name stays text, whatever is in it', () => {
  const [name, count, icon] = ['<0>\\x41</0> {count} #', 2, <i key="icon" />];
  expect(t`${name} has ${plural(count, { one: '# stone', other: '# stones' })}.`).toBe(
    `${name} has 2 stones.`,
  );
  const sentence = (
    <Trans>
      <b>{name}</b> takes {plural(count, { one: '# coin', other: '# coins' })} {icon}
    </Trans>
  );
  expect(drawn(sentence)).toBe(`[b:${name}] takes 2 coins [i:]`);
});

test('the first language of the browser that is offered wins', () => {
  const offered = ['en', 'fr', 'pt', 'pt-BR'];
  expect(bestOf(offered, ['', 'de', 'fr-CA', 'en'])).toBe('fr');
  expect(bestOf(offered, ['en-US', 'fr'])).toBe('en');
  expect(bestOf(offered, ['pt-br'])).toBe('pt-BR');
  expect(bestOf(offered, ['de'])).toBe('en');
  expect(['ar', 'he', 'ja'].map(directionOf)).toEqual(['rtl', 'rtl', 'ltr']);
});
