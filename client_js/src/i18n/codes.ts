// Languages' codes, as BCP 47 has them.

/** For tests. Settings doesn't offer it. */
export const PSEUDO_LANGUAGE = 'en-XA';

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Nkoo', 'Syrc', 'Adlm'];

export function directionOf(code: string): 'ltr' | 'rtl' {
  const { script = '' } = new Intl.Locale(code).maximize();
  return RIGHT_TO_LEFT_SCRIPTS.includes(script) ? 'rtl' : 'ltr';
}

/** The first of the `wanted` languages that is `offered`, if only for another region. */
export function bestOf(offered: string[], wanted: readonly string[]): string {
  const stem = (code: string) => code.toLowerCase().split('-')[0];
  const matches = wanted.flatMap((code) => [
    ...offered.filter((offer) => offer.toLowerCase() === code.toLowerCase()),
    ...offered.filter((offer) => stem(offer) === stem(code)),
  ]);
  return matches[0] ?? 'en';
}

/** A language's name in that language. */
export function ownName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}
