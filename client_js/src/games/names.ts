// Players' names, where a board has little room for them.
import { cutTo, lettersOf } from '../ui/names';

/** The whole name, or else its first word, or else as much as fits. */
export function shortened(name: string, most: number): string {
  const letters = lettersOf(name);
  const space = letters.indexOf(' ');
  const firstWordFits = letters.length > most && space > 0 && space <= most;
  return firstWordFits ? letters.slice(0, space).join('') : cutTo(name, most);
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
