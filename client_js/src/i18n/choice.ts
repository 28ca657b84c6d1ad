// Which language the page is in: the one chosen in Settings, or else the browser's.
import { t } from '@lingui/core/macro';
import { computed, signal } from '@preact/signals';
import { toast } from '../ui/notices';
import { stored } from '../ui/stored';
import { bestOf, PSEUDO_LANGUAGE } from './codes';
import { language, setLanguage } from './language';

/** The build finds them in `locales/`. */
export const LANGUAGES: string[] = ['en', ...import.meta.env.LANGUAGES];

/** Empty to follow the browser. */
export const chosenLanguage = stored('language', '');

const browsers = signal(navigator.languages);

const wanted = computed(() =>
  chosenLanguage.value === PSEUDO_LANGUAGE
    ? PSEUDO_LANGUAGE
    : bestOf(LANGUAGES, [chosenLanguage.value, ...browsers.value]),
);

export function followLanguage(): void {
  addEventListener('languagechange', () => {
    browsers.value = navigator.languages;
  });
  wanted.subscribe(async (code) => {
    if (!(await setLanguage(code))) toast(t`Some of this language could not be loaded.`);
  });
  language.subscribe(({ code, direction }) => {
    Object.assign(document.documentElement, { lang: code, dir: direction });
  });
}
