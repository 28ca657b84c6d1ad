// Players' names, where a board has little room for them.
const LETTERS = new Intl.Segmenter();
/** No script needs more than three marks on a letter, and more would tower over the board. */
const EXCESS_MARKS = /(?<=\p{M}{3})\p{M}+/gu;

/** A name's letters as a reader counts them: a flag is one, and so is an accented letter. */
export function lettersOf(name: string): string[] {
  const plain = name.replace(EXCESS_MARKS, '');
  return Array.from(LETTERS.segment(plain), ({ segment }) => segment);
}

/** The whole name, or else its first word, or else as much as fits. */
export function shortened(name: string, most: number): string {
  const letters = lettersOf(name);
  const space = letters.indexOf(' ');
  if (letters.length <= most) return letters.join('');
  if (space > 0 && space <= most) return letters.slice(0, space).join('');
  return `${letters.slice(0, most - 1).join('')}…`;
}

/** One letter for each seat, all different: its name's where that will do, or else its side's. */
export function initials(names: string[], sides: { name: string }[]): string[] {
  const first = (name = '') => lettersOf(name.toUpperCase())[0] ?? '';
  const own = names.map((name) => first(name));
  const bySide = names.map((_, seat) => first(sides[seat]?.name));
  const shared = (letter: string) => own.indexOf(letter) !== own.lastIndexOf(letter);
  const mixed = own.map((letter, seat) => (shared(letter) ? (bySide[seat] ?? '') : letter));
  return new Set(mixed).size === mixed.length ? mixed : bySide;
}
