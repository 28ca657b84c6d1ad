import { plural, t } from '@lingui/core/macro';
import type { VNode } from 'preact';
import { afterEach, expect, test } from 'vitest';
import { Trans } from '#trans';
import { bestOf, directionOf } from './codes';
import { formatDate, formatDuration } from './formats';
import { browserLanguages, language } from './language';

const ENGLISH = language.value;
afterEach(() => {
  language.value = ENGLISH;
});

function speak(code: string): void {
  language.value = { ...ENGLISH, code, locale: `${code}-u-nu-latn`, direction: directionOf(code) };
}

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

test('a language in another script is another language', () => {
  expect(bestOf(['en', 'zh-CN'], ['zh-TW', 'en-US@posix'])).toBe('en');
  expect(bestOf(['en', 'zh-Hans', 'zh-Hant'], ['zh-HK'])).toBe('zh-Hant');
  expect(bestOf(['en', 'zh-Hant', 'zh-Hans'], ['zh'])).toBe('zh-Hans');
});

test.each([
  [['fr-FR', 'en', 'en-US'], 'Mar 4, 2026'],
  [['en-GB', 'en-US'], '4 Mar 2026'],
  [['de-DE', 'en-US@posix'], '4 Mar 2026'],
])('a browser that asks for %j gets the English date %s', (wanted, date) => {
  browserLanguages.value = wanted;
  expect(formatDate(new Date(2026, 2, 4))).toBe(date);
});

test('a Japanese duration has no spaces', () => {
  speak('ja');
  expect(formatDuration({ minute: 1, second: 30 })).toBe('1分30秒');
  expect(formatDuration({ day: 2, hour: 3 }, true)).toBe('2日3時間');
});

test('a minus sign stays before its number in Arabic', () => {
  speak('ar');
  const value = -5;
  expect(t`Value ${value}`).toBe('Value \u200e-5');
});
