// Which language the page is in: the one chosen in Settings, or else the browser's.
import { t } from '@lingui/core/macro';
import { computed } from '@preact/signals';
import { toast } from '../ui/notices';
import { stored } from '../ui/stored';
import { bestOf, PSEUDO_LANGUAGE } from './codes';
import { browserLanguages, failedLoads, language, setLanguage } from './language';

/** The build finds them in `locales/`. */
export const LANGUAGES: string[] = ['en', ...import.meta.env.LANGUAGES];

/** Empty to follow the browser. */
export const chosenLanguage = stored('language', '');

const wanted = computed(() =>
  chosenLanguage.value === PSEUDO_LANGUAGE
    ? PSEUDO_LANGUAGE
    : bestOf(LANGUAGES, [chosenLanguage.value, ...browserLanguages.value]),
);

export function followLanguage(): void {
  const askBrowser = () => {
    browserLanguages.value = navigator.languages;
  };
  askBrowser();
  addEventListener('languagechange', askBrowser);
  wanted.subscribe(setLanguage);
  failedLoads.subscribe((count) => count && toast(t`Some of this language could not be loaded.`));
  language.subscribe(({ code, direction }) => {
    Object.assign(document.documentElement, { lang: code, dir: direction });
  });
}
