import { language } from '../i18n/language';
import { absolute } from './root';

/** A link to send. A chat app's preview of it is in the language that it names. */
export function sharedLink(path: string): string {
  const { code } = language.value;
  return absolute(code === 'en' ? path : `${path}?lang=${code}`);
}
