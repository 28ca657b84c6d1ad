// How clocks, results and lists are put into words.
import { plural, t } from '@lingui/core/macro';
import { formatDuration, formatList, formatNumber, unmirrored } from '../i18n/formats';
import { isolated } from '../ui/names';
import type { Result, TimeControl } from '../wire/protocol';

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
  return fewest === most
    ? plural(most, { one: '# player', other: '# players' })
    : t`${fewest} to ${most} players`;
}

/** "5+3" is five minutes, and three seconds more with each move. */
export function clockName(clock: TimeControl | null | undefined): string {
  if (clock?.days) return formatDuration({ day: clock.days });
  if (!clock?.initial) return t`No clock`;
  const { initial: seconds, increment } = clock;
  const start = seconds % 60 ? t`${seconds}s` : seconds / 60;
  return unmirrored(`${start}+${increment ?? 0}`);
}

/** Rounds down, so that it never promises time that isn't there. */
export function timeLeft(milliseconds: number): string {
  const tenths = Math.max(0, Math.floor(milliseconds / 100));
  const seconds = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, '0');
  if (hours >= 24) return formatDuration({ day: Math.floor(hours / 24), hour: hours % 24 }, true);
  if (hours) return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${seconds < 10 ? `.${tenths % 10}` : ''}`;
}

/** Points with halves, as in a match: 1½. */
export function points(value: number): string {
  const whole = Math.floor(value);
  return value - whole === 0.5
    ? `${whole || ''}½`
    : formatNumber(value, { maximumFractionDigits: 2 });
}

/** `me` is the seat to call "you", if any. */
export function verdict({ winners, reason }: Result, names: string[], me: number | null): string {
  if (reason === 'aborted') return t`Game aborted`;
  if (names.length === 1) return winners.length ? t`Solved!` : t`Game over`;
  if (!winners.length) return t`Nobody wins`;
  if (winners.length === names.length) return t`A draw`;
  const others = listed(winners.flatMap((seat) => (seat === me ? [] : (names[seat] ?? ''))));
  if (me !== null && winners.includes(me))
    return winners.length === 1 ? t`You win!` : t`You share the win with ${others}`;
  return winners.length === 1 ? t`${{ name: others }} wins` : t`${{ names: others }} share the win`;
}

export function howItEnded({ winners, scores, reason }: Result, names: string[]): string {
  const name = listed(names.filter((_, seat) => !winners.includes(seat)));
  const solo = names.length === 1;
  const ranked = scores.toSorted((a, b) => b - a).map((score) => unmirrored(String(score)));
  return {
    finished: solo || !scores.length ? '' : t`Final score ${{ scores: ranked.join(' – ') }}.`,
    resigned: solo ? t`Given up.` : names.length > 2 ? t`By resignation.` : t`${name} resigned.`,
    timeout: names.length > 2 || !name ? t`Time ran out.` : t`${name} ran out of time.`,
    agreed: t`By agreement.`,
    abandoned: names.length === 2 ? t`${name} left the game.` : t`The game was abandoned.`,
    aborted: t`It counts for nobody.`,
  }[reason];
}
