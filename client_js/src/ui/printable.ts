// The server's `user_text.py` keeps the same rules, and refuses what this leaves out.

export const MAX_NAME = 40;

/** England, Scotland and Wales: the only emoji that are spelt with invisible tag characters. */
const TAGGED_FLAGS = ['gbeng', 'gbsct', 'gbwls'].map((region) => {
  const tags = Array.from(`${region}\x7f`, (letter) => 0xe0000 + letter.charCodeAt(0));
  return String.fromCodePoint(0x1f3f4, ...tags);
});
/** The group is what stays all the same. Persian spelling and emoji need the two joiners. */
const UNPRINTABLE = new RegExp(
  `(${TAGGED_FLAGS.join('|')}|\u200c|\u200d)|[\\p{Cc}\\p{Cf}\\p{Cs}\u{e0000}-\u{e007f}]`,
  'gu',
);
const BLANK = /^(?:[\p{Default_Ignorable_Code_Point} \u2800\ufffc\u{1d159}]|\u{16fe4})*$/u;

/** What the server takes as a name or a chat line, from whatever was typed or pasted. */
export function printable(typed: string, most = MAX_NAME): string {
  const clean = (text: string) => text.replace(UNPRINTABLE, '$1').trim();
  // The cut may fall inside a flag, so what is left is cleaned again.
  const text = clean([...clean(typed.replace(/\s+/gu, ' '))].slice(0, most).join(''));
  return BLANK.test(text) ? '' : text;
}
