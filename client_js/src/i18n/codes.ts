// Languages' codes, as BCP 47 has them.

/** For tests. Settings doesn't offer it. */
export const PSEUDO_LANGUAGE = 'en-XA';

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Nkoo', 'Syrc', 'Adlm'];

export function directionOf(code: string): 'ltr' | 'rtl' {
  const { script = '' } = new Intl.Locale(code).maximize();
  return RIGHT_TO_LEFT_SCRIPTS.includes(script) ? 'rtl' : 'ltr';
}

/** "zh-TW" is Chinese in traditional script. A browser may list something that is no code. */
function writtenForm(code: string): string {
  try {
    const { language, script } = new Intl.Locale(code).maximize();
    return `${language}-${script}`;
  } catch {
    return '';
  }
}

/** The first of the `wanted` languages that is `offered`, if only for another region. */
export function bestOf(offered: string[], wanted: readonly string[]): string {
  const matches = wanted.flatMap((code) => [
    ...offered.filter((offer) => offer.toLowerCase() === code.toLowerCase()),
    ...offered.filter((offer) => writtenForm(offer) === writtenForm(code)),
  ]);
  return matches[0] ?? 'en';
}

/** The first of the `wanted` that is the language of `code` with a region, such as "en-US". */
export function regionalForm(code: string, wanted: readonly string[]): string | undefined {
  return wanted
    .filter((other) => writtenForm(other) === writtenForm(code))
    .map((other) => new Intl.Locale(other))
    .find(({ region }) => region)?.baseName;
}

/** A language's name in that language. */
export function ownName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}
