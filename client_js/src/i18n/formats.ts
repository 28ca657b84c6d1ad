// Numbers, dates, durations and lists, as the page's language writes them.
import { formats } from '@lingui/core';
import { language } from './language';

export type TimeUnit = 'day' | 'hour' | 'minute' | 'second';

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return formats.number(language.value.locale, value, options);
}

export function formatDate(
  date: Date | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string {
  return formats.date(language.value.locale, new Date(date), options);
}

/** "A, B and C". With the type `unit` it is "A, B, C", and with `disjunction` "A, B or C". */
export function formatList(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat(language.value.locale, { type }).format(items);
}

/** `{ day: 2, hour: 3 }` is "2 days, 3 hours". */
export function formatDuration(parts: { [unit in TimeUnit]?: number }): string {
  const amounts = Object.entries(parts).map(([unit, count]) =>
    formatNumber(count, { style: 'unit', unit, unitDisplay: 'long' }),
  );
  return formatList(amounts, 'unit');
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
