// The server's `error`, in the page's language.
import { t } from '@lingui/core/macro';
import { language } from '../i18n/language';
import { apart, type Phrase, translated } from '../i18n/phrases';

/** One without a key is a programmer's to read, so a general sentence comes before its English. */
export async function wordRefusal(refusal: Phrase & { code: string }): Promise<string> {
  if (refusal.key) return (await translated(refusal)).message;
  if (language.value.code === 'en') return refusal.message;
  const detail = apart(refusal.message);
  return ['bad_message', 'hello_first'].includes(refusal.code)
    ? t`The server could not understand the request. ${detail}`
    : t`The server turned the request down. ${detail}`;
}
