// How clocks, results and lists are put into words.
import { formatList } from '../i18n/formats';
import { isolated } from '../ui/names';
import type { Result, TimeControl } from '../wire/protocol';

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function listed(names: string[]): string {
  return formatList(names.map(isolated));
}

/** Tells namesakes apart by their side, or else by a letter for their seat. */
export function distinct(names: string[], sides?: { name: string }[]): string[] {
  return names.map((name, seat) => {
    const alone = names.indexOf(name) === names.lastIndexOf(name);
    return alone ? name : `${name} (${sides?.[seat]?.name ?? String.fromCharCode(65 + seat)})`;
  });
}

export function playerRange([fewest, most]: [number, number]): string {
  return fewest === most ? plural(most, 'player') : `${fewest} to ${most} players`;
}

/** "5+3" is five minutes, and three seconds more with each move. */
export function clockName(clock: TimeControl | null | undefined): string {
  if (clock?.days) return plural(clock.days, 'day');
  if (!clock?.initial) return 'No clock';
  const start = clock.initial % 60 ? `${clock.initial}s` : clock.initial / 60;
  return `${start}+${clock.increment ?? 0}`;
}

/** Rounds down, so that it never promises time that isn't there. */
export function timeLeft(milliseconds: number): string {
  const tenths = Math.max(0, Math.floor(milliseconds / 100));
  const seconds = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, '0');
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours) return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${seconds < 10 ? `.${tenths % 10}` : ''}`;
}

/** Points with halves, as in a match: 1½. */
export function points(value: number): string {
  const whole = Math.floor(value);
  return value - whole === 0.5 ? `${whole || ''}½` : String(Math.round(value * 100) / 100);
}

/** `me` is the seat to call "you", if any. */
export function verdict({ winners, reason }: Result, names: string[], me: number | null): string {
  if (reason === 'aborted') return 'Game aborted';
  if (names.length === 1) return winners.length ? 'Solved!' : 'Game over';
  if (!winners.length) return 'Nobody wins';
  if (winners.length === names.length) return 'A draw';
  if (winners.length === 1 && winners[0] === me) return 'You win!';
  const who = listed(winners.map((seat) => (seat === me ? 'You' : (names[seat] ?? ''))));
  return `${who} ${winners.length === 1 ? 'wins' : 'share the win'}`;
}

export function howItEnded({ winners, scores, reason }: Result, names: string[]): string {
  const losers = listed(names.filter((_, seat) => !winners.includes(seat)));
  const solo = names.length === 1;
  const ranked = scores.toSorted((a, b) => b - a);
  return {
    finished: solo || !scores.length ? '' : `Final score ${ranked.join(' – ')}.`,
    resigned: solo ? 'Given up.' : names.length > 2 ? 'By resignation.' : `${losers} resigned.`,
    timeout: names.length > 2 || !losers ? 'Time ran out.' : `${losers} ran out of time.`,
    agreed: 'By agreement.',
    abandoned: names.length === 2 ? `${losers} left the game.` : 'The game was abandoned.',
    aborted: 'It counts for nobody.',
  }[reason];
}
