// The server's `error`, in the page's language.
import { t } from '@lingui/core/macro';
import { language } from '../i18n/language';
import { apart, inWords, type Phrase, translated } from '../i18n/phrases';

type Refusal = Phrase & { code: string };

/** One without a key is a programmer's to read, so a general sentence comes before its English. */
function words(refusal: Refusal): string {
  if (refusal.key) return inWords(refusal);
  if (language.value.code === 'en') return refusal.message;
  const detail = apart(refusal.message);
  return ['bad_message', 'hello_first'].includes(refusal.code)
    ? t`The server could not understand the request. ${detail}`
    : t`The server turned the request down. ${detail}`;
}

/** Waits for the catalogues, and gives the words in whichever language the page is in when asked. */
export async function wordRefusal(refusal: Refusal): Promise<() => string> {
  if (refusal.key) await translated(refusal);
  return () => words(refusal);
}
