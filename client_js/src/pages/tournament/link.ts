import { absolute } from '../../app/root';
import { language } from '../../i18n/language';

/** A chat app's preview of the link is in the language that the link names. */
export function linkTo(tournament: string): string {
  const { code } = language.value;
  return absolute(`t/${tournament}${code === 'en' ? '' : `?lang=${code}`}`);
}
