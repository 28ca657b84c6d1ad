// A catalogue's name goes to `Intl` in the browser, which throws at anything but a BCP 47 code.
import { basename } from 'node:path';

function knownForm(code: string): string | undefined {
  try {
    return Intl.PluralRules.supportedLocalesOf(code)[0];
  } catch {
    return undefined;
  }
}

export function languageOfFile(file: string): string {
  const code = basename(file, '.po');
  // Gettext editors name their files like `pt_BR.po`.
  const known = knownForm(code.replaceAll('_', '-'));
  if (known === code) return code;
  throw new Error(
    `Name locales/${file} by its language's BCP 47 code, such as ${known ?? 'de'}.po.`,
  );
}
