// Players' names inside sentences.
import { t } from '@lingui/core/macro';
import { language } from '../i18n/language';

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** A name this short is never cut. */
const SHORT = 6;
/** The letters of a name that a line of running text has room for. */
const BRIEF = 14;
const LETTERS = new Intl.Segmenter();
/** No script needs more than three marks on a letter, and more would tower over the line. */
const EXCESS_MARKS = /(?<=\p{M}{3})\p{M}+/gu;

/** Rooms and saved games hold the names that nobody chose in English. */
export function shownName(name: string): string {
  if (name === 'Guest') return t`Guest`;
  if (name === 'Anonymous') return t`Anonymous`;
  if (name === 'Computer') return t`Computer`;
  const [, kind, number = ''] = name.match(/^(Computer|Player) (\d+)$/) ?? [];
  if (kind === 'Computer') return t`Computer ${{ level: number }}`;
  return kind ? t`Player ${number}` : name;
}

/** What `<bdi>` does, for plain text: a name can't reorder the words around it. */
export function isolated(name: string): string {
  const mayMix = RIGHT_TO_LEFT.test(name) || language.value.direction === 'rtl';
  return mayMix && !name.startsWith('\u2068') ? `\u2068${name}\u2069` : name;
}

/** A name's letters as a reader counts them: a flag is one, and so is an accented letter. */
export function lettersOf(name: string): string[] {
  const plain = name.replace(/[\u2068\u2069]/g, '').replace(EXCESS_MARKS, '');
  return Array.from(LETTERS.segment(plain), ({ segment }) => segment);
}

/** At most so many letters, the last of them an ellipsis if the name had more. */
export function cutTo(name: string, most: number): string {
  const letters = lettersOf(name);
  return (letters.length > most ? [...letters.slice(0, most - 1), '…'] : letters).join('');
}

export function brief(name: string): string {
  return isolated(cutTo(name, BRIEF));
}

/** The text between long names at even places, and those names at odd ones. */
function splitAtNames(text: string, names: string[]): string[] {
  const long = names.filter((name) => name.length > SHORT).sort((a, b) => b.length - a.length);
  const pattern = long.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return pattern ? text.split(new RegExp(`(${pattern})`)) : [text];
}

/** Cuts long names in `text`, so that they leave room for what is said of them. */
export function withBriefNames(text: string, names: string[]): string {
  // What tells namesakes apart stands at the end, in brackets.
  const cut = (name: string) =>
    name.replace(/^(.+?)( \([^()]+\))?$/su, (_, stem, mark = '') => brief(stem) + mark);
  return splitAtNames(text, names)
    .map((part, at) => (at % 2 ? cut(part) : part))
    .join('');
}

/** A sentence on one line. Where it is too long, the `names` in it are cut, and not its end. */
export function OneLine({ text, names }: { text: string; names: string[] }) {
  const parts = splitAtNames(text, names);
  if (parts.length === 1) return <>{text}</>;
  return (
    <span class="one-line">
      {parts.map((part, at) =>
        at % 2 ? <bdi translate={false}>{part}</bdi> : part && <span>{part}</span>,
      )}
    </span>
  );
}
