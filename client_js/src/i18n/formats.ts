// Numbers, dates, durations and lists, as the page's language writes them.
import { formats } from '@lingui/core';
import { dateLocale, language } from './language';

export type TimeUnit = 'day' | 'hour' | 'minute' | 'second';

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return formats.number(language.value.locale, value, options);
}

export function formatDate(
  date: Date | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string {
  return formats.date(dateLocale.value, new Date(date), options);
}

export function dateAndTime(moment: number): string {
  return formatDate(moment, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Making one costs far more than using it. Lingui keeps those for numbers and dates. */
const listFormats = new Map<string, Intl.ListFormat>();

/** "A, B and C". With the type `unit` it is "A, B, C", and with `disjunction` "A, B or C". */
export function formatList(
  items: string[],
  type: Intl.ListFormatType = 'conjunction',
  style: Intl.ListFormatStyle = 'long',
): string {
  const { locale } = language.value;
  const key = `${locale} ${type} ${style}`;
  const format = listFormats.get(key) ?? new Intl.ListFormat(locale, { type, style });
  listFormats.set(key, format);
  return format.format(items);
}

/** `{ day: 2, hour: 3 }` is "2 days, 3 hours", or when `brief` "2d 3h". */
export function formatDuration(parts: { [unit in TimeUnit]?: number }, brief = false): string {
  // Some languages' narrowest units are the English letters.
  const briefUnits = language.value.code === 'en' ? 'narrow' : 'short';
  const amounts = Object.entries(parts).map(([unit, count]) =>
    formatNumber(count, { style: 'unit', unit, unitDisplay: brief ? briefUnits : 'long' }),
  );
  // `Intl` puts spaces around Japanese and Chinese units, where a writer would put none.
  return formatList(amounts, 'unit', brief ? 'narrow' : 'long').replace(
    / ?(\p{sc=Han}+) ?/gu,
    '$1',
  );
}

/** Keeps notation such as "5+3" left to right, inside a sentence that runs the other way. */
export function unmirrored(text: string): string {
  return language.value.direction === 'rtl' ? `\u2066${text}\u2069` : text;
}

/** Whole sentences, one after another. Japanese puts no space after its full stop. */
export function sentences(...all: (string | false | null | undefined)[]): string {
  return all
    .filter(Boolean)
    .join(' ')
    .replace(/(?<=[。！？]) /g, '');
}
